package dev.assay.internal.render;

import dev.assay.internal.table.Cell;
import dev.assay.internal.table.Table;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Text that stays text in a pull request comment. */
final class Markdown {
    private static final Set<Cell.Tone> STRESSED = Set.of(Cell.Tone.BEST, Cell.Tone.GOOD, Cell.Tone.BAD);

    private Markdown() {}

    static String text(String text) {
        String printable = Style.printable(text);
        StringBuilder safe = new StringBuilder();
        for (int i = 0; i < printable.length(); i++) {
            char c = printable.charAt(i);
            char next = i + 1 < printable.length() ? printable.charAt(i + 1) : ' ';
            if ("\\`*_[]<>|~&$#".indexOf(c) >= 0) {
                safe.append('\\');
            }
            safe.append(c);
            // No escape stops a mention or a bare link. An invisible joiner does.
            if ((c == '@' && Character.isLetter(next))
                    || (c == ':' && next == '/')
                    || (c == '.' && printable.startsWith("www", i - 3))) {
                safe.append("&#8288;");
            }
        }
        return safe.toString();
    }

    static String table(Table table) {
        StringBuilder text = new StringBuilder();
        for (List<Cell> line : table.lines()) {
            StringJoiner cells = new StringJoiner(" | ", "| ", " |\n");
            StringJoiner rule = new StringJoiner("|", "|", "|\n");
            for (Cell cell : line) {
                boolean stressed = STRESSED.contains(cell.tone());
                String safe = cell.alignRight() && !text.isEmpty() ? cell.text() : text(cell.text());
                cells.add((stressed ? "**" + safe + "**" : safe) + (cell.ends().isEmpty() ? "" : " " + cell.ends()));
                rule.add(cell.alignRight() ? "---:" : "---");
            }
            text.append(text.isEmpty() ? cells.toString() + rule : cells);
        }
        return text.toString();
    }
}

package dev.assay.internal.render;

import dev.assay.internal.table.Cell;
import dev.assay.internal.table.Table;
import java.util.List;
import java.util.StringJoiner;

/** Text that stays text in LaTeX, and tables for the booktabs package. */
final class Latex {
    private Latex() {}

    static String text(String text) {
        String printable = Style.printable(text);
        StringBuilder safe = new StringBuilder();
        for (int i = 0; i < printable.length(); i++) {
            char c = printable.charAt(i);
            safe.append(
                    switch (c) {
                        case '#', '$', '%', '&', '_', '{', '}' -> "\\" + c;
                        case '\\' -> "\\textbackslash{}";
                        case '^' -> "\\textasciicircum{}";
                        case '~' -> "\\textasciitilde{}";
                        case '`' -> "\\textasciigrave{}";
                        case '<' -> "\\textless{}";
                        case '>' -> "\\textgreater{}";
                        case '|' -> "\\textbar{}";
                        case '"' -> "\\texttt{\\char34}";
                        case '↓' -> "$\\downarrow$";
                        case '†' -> "\\dag{}";
                        case '‡' -> "\\ddag{}";
                        case '§' -> "\\S{}";
                        // At the start of a line, these would be read as arguments of the \\ before it.
                        case '[', '*' -> "{" + c + "}";
                        // Two hyphens would join into a dash.
                        case '-' -> printable.startsWith("-", i + 1) ? "-{}" : "-";
                        default -> String.valueOf(c);
                    });
        }
        return safe.toString();
    }

    static String tabular(Table table) {
        List<List<Cell>> lines = table.lines();
        StringBuilder text = new StringBuilder("\\begin{tabular}{");
        lines.get(0).forEach(cell -> text.append(cell.alignRight() ? 'r' : 'l'));
        text.append("}\n\\toprule\n");
        for (int line = 0; line < lines.size(); line++) {
            text.append(line == 1 || table.hasRuleAbove(line) ? "\\midrule\n" : "");
            StringJoiner cells = new StringJoiner(" & ", "", " \\\\\n");
            for (Cell cell : lines.get(line)) {
                cells.add(cell.alignRight() && line > 0 ? figure(cell) : text(cell.text()));
            }
            text.append(cells);
        }
        return text + "\\bottomrule\n\\end{tabular}\n";
    }

    /** An interval goes above and below the line, where it takes a third of the width. */
    private static String figure(Cell cell) {
        // A hyphen is a minus sign only in mathematics.
        String figure = cell.text().replace("-", "$-$").replace("[", "{[}");
        Cell.Spread spread = cell.spread();
        return (cell.tone() == Cell.Tone.BEST ? "\\textbf{" + figure + "}" : figure)
                + (spread == null
                        ? ""
                        : "\\,$^{" + offset(spread.above(), "+") + "}_{" + offset(spread.below(), "-") + "}$");
    }

    /** An offset of 0 gets a sign too, so that the digits above and below line up. */
    private static String offset(String signed, String side) {
        String offset = Character.isDigit(signed.charAt(0)) ? side + signed : signed;
        return offset.chars().anyMatch(Character::isLetter) ? "\\mathrm{" + offset + "}" : offset;
    }
}

package dev.assay.internal.render;

import dev.assay.spi.render.Cell;
import dev.assay.spi.render.Document;
import dev.assay.spi.render.Renderer;
import dev.assay.spi.render.Table;
import dev.assay.spi.render.Texts;
import dev.assay.spi.render.Verdict;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Writes a comment for a pull request. */
public final class MarkdownRenderer implements Renderer {
    /** GitHub refuses a comment of more than 65,536 characters. */
    private static final int TABLE_CHARACTERS = 50_000;

    private static final int MOST_GATES = 20;
    private static final Set<Cell.Tone> STRESSED = Set.of(Cell.Tone.BEST, Cell.Tone.GOOD, Cell.Tone.BAD);

    @Override
    public String format() {
        return "markdown";
    }

    @Override
    public String render(Document document, boolean colour) {
        Comment comment = new Comment();
        document.write(comment);
        return comment.text.toString();
    }

    @Override
    public String escape(String text) {
        String printable = Texts.printable(text);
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

    private String pipeTable(Table table) {
        StringBuilder text = new StringBuilder();
        for (List<Cell> line : table.lines(false)) {
            StringJoiner cells = new StringJoiner(" | ", "| ", " |\n");
            StringJoiner rule = new StringJoiner("|", "|", "|\n");
            for (Cell cell : line) {
                boolean stressed = STRESSED.contains(cell.tone());
                String safe = cell.alignRight() && !text.isEmpty() ? cell.text() : escape(cell.text());
                cells.add(
                        (stressed ? "**" + safe + "**" : safe) + (cell.remark().isEmpty() ? "" : " " + cell.remark()));
                rule.add(cell.alignRight() ? "---:" : "---");
            }
            text.append(text.isEmpty() ? cells.toString() + rule : cells);
        }
        return text.toString();
    }

    private final class Comment extends TextCanvas {
        private final StringBuilder text = new StringBuilder();
        private boolean cut;

        @Override
        public void heading(String heading) {
            appendWhatFits("**" + escape(heading) + "**\n\n");
        }

        @Override
        public void table(Table table) {
            appendWhatFits(pipeTable(table) + "\n");
        }

        @Override
        public void extent(String rows) {
            text.append(cut ? "\nThe rest does not fit a comment; see the JSON report.\n\n" : "");
            text.append(escape(rows)).append('\n');
        }

        @Override
        public void legend(String sentence) {
            paragraph("", sentence);
        }

        @Override
        public void warnings(List<String> warnings) {
            warnings.forEach(warning -> paragraph("> **Warning:** ", warning));
        }

        @Override
        public void signatures(List<String> signatures) {
            text.append("\n<details><summary>Signatures</summary>\n\n");
            signatures.forEach(line -> text.append("    " + Texts.printable(line) + "\n"));
            text.append("\n</details>\n");
        }

        @Override
        public void gates(List<? extends Verdict> gates) {
            List<String> failed = Verdict.failures(gates);
            failed.stream().limit(MOST_GATES).forEach(message -> paragraph("**Gate failed:** ", message));
            if (failed.size() > MOST_GATES) {
                legend((failed.size() - MOST_GATES) + " more gates failed.");
            }
        }

        private void paragraph(String label, String words) {
            text.append('\n').append(label).append(escape(words)).append('\n');
        }

        private void appendWhatFits(String lines) {
            int room = TABLE_CHARACTERS - text.length();
            if (!cut) {
                cut = lines.length() > room;
                text.append(lines, 0, lines.lastIndexOf('\n', room - 1) + 1);
            }
        }
    }
}

package dev.assay.internal.render;

import dev.assay.internal.results.GateResult;
import dev.assay.internal.results.MetricResult;
import dev.assay.internal.results.Overview;
import dev.assay.internal.results.Warning;
import dev.assay.internal.table.Table;
import dev.assay.internal.table.Tables;
import java.util.Collection;
import java.util.List;

/** Writes a comment for a pull request. */
public final class MarkdownRenderer extends DocumentRenderer {
    /** GitHub refuses a comment of more than 65,536 characters. */
    private static final int TABLE_CHARACTERS = 50_000;

    private static final int MOST_GATES = 20;

    @Override
    public String format() {
        return "markdown";
    }

    @Override
    public String escape(String text) {
        return Markdown.text(text);
    }

    @Override
    Document start() {
        return new Comment();
    }

    private static final class Comment implements Document {
        private final StringBuilder text = new StringBuilder();
        private boolean cut;

        @Override
        public void heading(String heading) {
            append("**" + Markdown.text(heading) + "**\n\n");
        }

        @Override
        public void table(Table table) {
            append(Markdown.table(table) + "\n");
        }

        @Override
        public String finish(String extent, List<String> notes, Overview overview, Collection<MetricResult> results) {
            text.append(cut ? "\nThe rest does not fit a comment; see the JSON report.\n\n" : "")
                    .append(extent)
                    .append('\n');
            notes.forEach(note -> text.append('\n').append(Markdown.text(note)).append('\n'));
            for (Warning warning : overview.warnings()) {
                text.append("\n> **Warning:** ")
                        .append(Markdown.text(warning.describe()))
                        .append('\n');
            }
            text.append("\n<details><summary>Signatures</summary>\n\n");
            for (String line : Tables.signatures(overview, results)) {
                text.append("    ").append(Style.printable(line)).append('\n');
            }
            text.append("\n</details>\n");
            List<GateResult> failed =
                    overview.gates().stream().filter(gate -> !gate.passed()).toList();
            for (GateResult gate : failed.subList(0, Math.min(MOST_GATES, failed.size()))) {
                text.append("\n**Gate failed:** ")
                        .append(Markdown.text(gate.message()))
                        .append('\n');
            }
            return text
                    + (failed.size() > MOST_GATES ? "\n" + (failed.size() - MOST_GATES) + " more gates failed.\n" : "");
        }

        private void append(String lines) {
            int room = TABLE_CHARACTERS - text.length();
            if (!cut) {
                cut = lines.length() > room;
                text.append(lines, 0, lines.lastIndexOf('\n', room - 1) + 1);
            }
        }
    }
}

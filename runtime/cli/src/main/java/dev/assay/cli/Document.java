package dev.assay.cli;

import dev.assay.Report;
import dev.assay.internal.report.MetricResult;
import dev.assay.internal.table.Table;
import java.util.Collection;
import java.util.List;

/** Tables and a footer, for a terminal or as Markdown. */
final class Document {
    /** GitHub refuses a comment of more than 65,536 characters. */
    private static final int MARKDOWN_TABLE_CHARACTERS = 50_000;

    private final boolean markdown;
    private final Style style;
    private final StringBuilder text = new StringBuilder();
    private boolean cut;

    Document(Format format, Style style) {
        this.markdown = format == Format.MARKDOWN;
        this.style = style;
    }

    void heading(String heading) {
        append(markdown ? "**" + Markdown.text(heading) + "**\n\n" : style.bold(Style.printable(heading)) + "\n");
    }

    void table(Table table) {
        append((markdown ? Markdown.table(table) : TerminalTable.render(table, style, "")) + "\n");
    }

    /** A terminal shows the warnings on the error stream instead. */
    String finish(String extent, List<Report.Warning> warnings, Collection<MetricResult> results) {
        text.append(cut ? "\nThe rest does not fit a comment; see the JSON report.\n\n" : "")
                .append(extent)
                .append('\n');
        if (markdown) {
            return text + Markdown.footer(warnings, results);
        }
        for (MetricResult result : results) {
            text.append(style.dim(Style.printable(result.signature()))).append('\n');
        }
        return text.toString();
    }

    private void append(String lines) {
        int room = markdown ? MARKDOWN_TABLE_CHARACTERS - text.length() : lines.length();
        if (!cut) {
            cut = lines.length() > room;
            text.append(lines, 0, lines.lastIndexOf('\n', room - 1) + 1);
        }
    }
}

package dev.assay.internal.render;

import dev.assay.internal.results.ExplainedRow;
import dev.assay.internal.results.MetricList;
import dev.assay.internal.results.MetricResult;
import dev.assay.internal.results.Overview;
import dev.assay.internal.table.Table;
import dev.assay.internal.table.Tables;
import java.util.Collection;
import java.util.List;

/** Writes for a terminal. Warnings and gates go to the error stream there, so they are not part of this. */
public class TableRenderer extends DocumentRenderer {
    private final Style style;

    public TableRenderer() {
        this(new Style(false));
    }

    private TableRenderer(Style style) {
        this.style = style;
    }

    /** The same, in colour. */
    public static final class Coloured extends TableRenderer {
        public Coloured() {
            super(new Style(true));
        }
    }

    @Override
    public String format() {
        return style.colour() ? "colour_table" : "table";
    }

    @Override
    public String escape(String text) {
        return Style.printable(text);
    }

    @Override
    public String render(ExplainedRow explanation) {
        return ExplanationView.render(explanation, style);
    }

    @Override
    public String render(MetricList metrics) {
        return MetricListView.render(metrics, style);
    }

    @Override
    Document start() {
        StringBuilder text = new StringBuilder();
        return new Document() {
            @Override
            public void heading(String heading) {
                text.append(style.bold(Style.printable(heading))).append('\n');
            }

            @Override
            public void table(Table table) {
                text.append(TerminalTable.render(table, style, "")).append('\n');
            }

            @Override
            public String finish(
                    String extent, List<String> notes, Overview overview, Collection<MetricResult> results) {
                text.append(extent).append('\n');
                notes.forEach(note -> text.append(Style.printable(note)).append('\n'));
                for (String line : Tables.signatures(overview, results)) {
                    text.append(style.dim(Style.printable(line))).append('\n');
                }
                return text.toString();
            }
        };
    }
}

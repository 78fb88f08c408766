package dev.assay.internal.render;

import dev.assay.internal.results.MetricResult;
import dev.assay.internal.results.Overview;
import dev.assay.internal.table.Cell;
import dev.assay.internal.table.Table;
import dev.assay.internal.table.Tables;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Writes tables with captions, to go into a paper. Warnings, gates and signatures follow as comments. */
public final class LatexRenderer extends DocumentRenderer {
    /** A table with more columns spans both columns of a two-column paper. */
    private static final int NARROW_COLUMNS = 4;

    private static final int SMALL_COLUMNS = 7;

    @Override
    public String format() {
        return "latex";
    }

    @Override
    public String escape(String text) {
        return Latex.text(text);
    }

    @Override
    Document start() {
        return new Paper();
    }

    private record Captioned(String heading, Table table) {}

    private static final class Paper implements Document {
        private final List<Captioned> tables = new ArrayList<>();
        private String heading = "";

        @Override
        public void heading(String next) {
            heading = next;
        }

        @Override
        public void table(Table table) {
            tables.add(new Captioned(heading, table));
            heading = "";
        }

        @Override
        public String finish(String extent, List<String> notes, Overview overview, Collection<MetricResult> results) {
            StringBuilder text = new StringBuilder("% Needs \\usepackage{booktabs}.\n");
            for (Captioned each : tables) {
                List<String> caption = new ArrayList<>();
                if (each.heading().isEmpty()) {
                    caption.add("Results on " + extent + ".");
                    caption.addAll(notes);
                    caption.addAll(legend(each.table()));
                } else {
                    caption.add("Results for " + each.heading() + ".");
                }
                text.append(environment(each.table(), String.join(" ", caption)));
            }
            overview.warnings().forEach(warning -> text.append(comment("warning: " + warning.describe())));
            overview.gates().stream()
                    .filter(gate -> !gate.passed())
                    .forEach(gate -> text.append(comment("gate failed: " + gate.message())));
            Tables.signatures(overview, results).forEach(line -> text.append(comment(line)));
            return text.toString();
        }

        private static List<String> legend(Table table) {
            List<Cell> cells = table.lines().stream().flatMap(List::stream).toList();
            List<String> legend = new ArrayList<>();
            if (cells.stream().anyMatch(cell -> cell.spread() != null)) {
                legend.add(
                        "Superscripts and subscripts give the distance from a score to the ends of its 95% interval.");
            }
            if (cells.stream().anyMatch(cell -> cell.tone() == Cell.Tone.BEST)) {
                legend.add("Each metric's best score is in bold.");
            }
            return legend;
        }

        private static String environment(Table table, String caption) {
            int columns = table.lines().get(0).size();
            String name = columns > NARROW_COLUMNS ? "table*" : "table";
            return "\\begin{" + name + "}\n\\centering" + (columns > SMALL_COLUMNS ? "\\footnotesize" : "\\small")
                    + "\n\\setlength{\\tabcolsep}{4pt}\\renewcommand{\\arraystretch}{1.25}\n"
                    + Latex.tabular(table)
                    + "\\caption{" + Latex.text(caption) + "}\n\\end{" + name + "}\n\n";
        }

        private static String comment(String line) {
            return "% " + Style.printable(line) + "\n";
        }
    }
}

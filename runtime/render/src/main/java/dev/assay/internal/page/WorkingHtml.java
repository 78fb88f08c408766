package dev.assay.internal.page;

import dev.assay.api.Explanation;
import dev.assay.spi.render.Figures;
import dev.assay.spi.render.Table;
import dev.assay.spi.render.Texts;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** Draws a metric's working, each part cut to what a person would read. */
abstract class WorkingHtml implements Explanation {
    private static final int MOST_TOKENS = 500;
    private static final int MOST_ROWS = 40;
    private static final int OPEN_ROWS = 8;
    private static final int MATRIX_SIDE = 40;
    private static final int LONGEST_TOKEN = 80;
    private static final int LONGEST_LABEL = 40;
    private static final double DARKEST_BEHIND_TEXT = 0.55;
    private static final int TABLE_BYTES = 20_000;

    Html out = new Html();

    @Override
    public void note(String text) {
        out.element("p class=note", text);
    }

    @Override
    public void table(String title, List<String> columns, List<List<Object>> rows) {
        out.raw(rows.size() <= OPEN_ROWS ? "<details class=grid open>" : "<details class=grid>")
                .element("summary", title);
        TableHtml.draw(Table.of(columns, rows.subList(0, Math.min(MOST_ROWS, rows.size()))), TABLE_BYTES, out);
        out.omitted(rows.size() - MOST_ROWS, "lines").raw("</details>");
    }

    @Override
    public void matches(String title, List<String> tokens, boolean[] matched) {
        marked(title, tokens, matched, false);
    }

    @Override
    public void spans(String title, List<String> spans, boolean[] matched) {
        marked(title, spans, matched, true);
    }

    private void marked(String title, List<String> tokens, boolean[] matched, boolean spans) {
        int shown = Math.min(MOST_TOKENS, tokens.size());
        out.element("h5", title).raw("<p class=tokens dir=auto>");
        for (int i = 0; i < shown; i++) {
            out.raw(!spans && Tokens.hasSpaceBefore(tokens, i) ? " " : "")
                    .raw(matched[i] && (i == 0 || !matched[i - 1]) ? "<mark>" : "")
                    .text(spans ? tokens.get(i) : Texts.shorten(tokens.get(i), LONGEST_TOKEN))
                    .raw(matched[i] && (i + 1 == shown || !matched[i + 1]) ? "</mark>" : "");
        }
        out.raw(shown == 0 ? "<span class=faint>(no tokens)</span></p>" : "</p>")
                .omitted(tokens.size() - shown, spans ? "pieces of text" : "tokens");
    }

    @Override
    public void heat(String title, List<String> tokens, double[] values) {
        double[] shades = Tokens.shades(values);
        out.element("h5", title).raw("<p class='tokens heat' dir=auto>");
        for (int i = 0; i < Math.min(MOST_TOKENS, tokens.size()); i++) {
            out.element(
                    "span style=--v:" + Figures.fixed(shades[i], 2) + " title='" + Figures.fixed(values[i], 2) + "'",
                    Texts.shorten(tokens.get(i), LONGEST_TOKEN));
        }
        out.raw("</p>").omitted(tokens.size() - MOST_TOKENS, "tokens");
    }

    @Override
    public void matrix(String title, List<String> rowLabels, List<String> labels, double[] values, boolean[] marked) {
        if (Arrays.stream(values).allMatch(value -> value >= 0 && value % 1 == 0)
                && Arrays.stream(values).anyMatch(value -> value > 1)
                && Math.max(rowLabels.size(), labels.size()) <= MATRIX_SIDE) {
            counts(title, rowLabels, labels, values, marked);
            return;
        }
        int rows = Math.min(MATRIX_SIDE, rowLabels.size());
        int columns = Math.min(MATRIX_SIDE, labels.size());
        DoubleSummaryStatistics range =
                Arrays.stream(values).filter(Double::isFinite).summaryStatistics();
        out.element("h5", title).raw("<div class=scroll><table class=matrix><tr><td class=corner>");
        for (String label : labels.subList(0, columns)) {
            out.raw("<th class=top>").element("bdi", Texts.shorten(label, 16));
        }
        for (int row = 0; row < rows; row++) {
            out.raw("<tr><th>").element("bdi", Texts.shorten(rowLabels.get(row), 16));
            for (int i = row * labels.size(); i < row * labels.size() + columns; i++) {
                double share = (values[i] - range.getMin()) / (range.getMax() - range.getMin());
                // Squared, so that the few close pairs stand out from the many middling ones.
                String shade = Figures.fixed(Double.isFinite(share) ? share * share : 0, 2);
                out.raw("<td style=--v:" + shade + " title=" + Figures.fixed(values[i], 3)
                        + (marked[i] ? " class=m>" : ">"));
            }
        }
        String cut = " Only the first " + MATRIX_SIDE + " tokens of each side are shown.";
        String legend =
                "Shades run from " + Figures.fixed(range.getMin(), 2) + " to " + Figures.fixed(range.getMax(), 2)
                        + ", and a dot marks a match." + (rows * columns < values.length ? cut : "");
        out.raw("</table></div>").element("p class=faint", legend);
    }

    /** Shades each count by its share of its line, so that a rare label's mistakes show beside a common one's. */
    private void counts(String title, List<String> rowLabels, List<String> labels, double[] values, boolean[] marked) {
        out.element("h5", title).raw("<div class=scroll><table class='matrix counts'><tr><td class=corner>");
        for (String label : labels) {
            out.raw("<th class=top>").element("bdi", Texts.shorten(label, LONGEST_LABEL));
        }
        for (int row = 0; row < rowLabels.size(); row++) {
            int start = row * labels.size();
            double sum = Math.max(
                    1, Arrays.stream(values, start, start + labels.size()).sum());
            out.raw("<tr><th>").element("bdi", Texts.shorten(rowLabels.get(row), LONGEST_LABEL));
            for (int i = start; i < start + labels.size(); i++) {
                out.raw("<td style=--v:" + Figures.fixed(DARKEST_BEHIND_TEXT * values[i] / sum, 2) + ">")
                        .element(marked[i] ? "b" : "span", values[i] == 0 ? "" : Figures.brief(values[i]));
            }
        }
        out.raw("</table></div>");
    }
}

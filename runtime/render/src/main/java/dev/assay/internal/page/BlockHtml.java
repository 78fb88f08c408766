package dev.assay.internal.page;

import dev.assay.internal.results.Block;
import dev.assay.internal.results.Figures;
import dev.assay.internal.table.Tables;
import dev.assay.internal.table.TokenText;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** Draws an explanation's blocks, each cut to what a person would read. */
final class BlockHtml {
    private static final int MOST_TOKENS = 500;
    private static final int MOST_ROWS = 40;
    private static final int OPEN_ROWS = 8;
    private static final int MATRIX_SIDE = 40;
    private static final int LONGEST_TOKEN = 80;
    private static final int TABLE_BYTES = 20_000;

    private BlockHtml() {}

    static void draw(List<Block> blocks, Html out) {
        for (Block block : blocks) {
            if (block instanceof Block.Matches matches) {
                matches(matches, out);
            } else if (block instanceof Block.Heat heat) {
                heat(heat, out);
            } else if (block instanceof Block.Matrix matrix) {
                matrix(matrix, out);
            } else if (block instanceof Block.Grid grid) {
                out.raw(grid.rows().size() <= OPEN_ROWS ? "<details class=grid open>" : "<details class=grid>")
                        .element("summary", grid.title());
                TableHtml.draw(Tables.grid(grid, MOST_ROWS), TABLE_BYTES, out);
                out.omitted(grid.rows().size() - MOST_ROWS, "lines").raw("</details>");
            } else {
                out.element("p class=note", ((Block.Note) block).text());
            }
        }
    }

    static void text(String title, String text, Html out) {
        out.element("h5", title)
                .element(
                        text.isEmpty() ? "p class='tokens faint'" : "p class=tokens dir=auto",
                        text.isEmpty() ? "(blank)" : text);
    }

    private static void matches(Block.Matches block, Html out) {
        int shown = Math.min(MOST_TOKENS, block.tokens().size());
        out.element("h5", block.title()).raw("<p class=tokens dir=auto>");
        for (int i = 0; i < shown; i++) {
            boolean matched = block.matched().get(i);
            out.raw(TokenText.hasSpaceBefore(block, i) ? " " : "")
                    .raw(matched && (i == 0 || !block.matched().get(i - 1)) ? "<mark>" : "")
                    .text(
                            block.asWritten()
                                    ? block.tokens().get(i)
                                    : TokenText.shorten(block.tokens().get(i), LONGEST_TOKEN))
                    .raw(matched && (i + 1 == shown || !block.matched().get(i + 1)) ? "</mark>" : "");
        }
        out.raw(shown == 0 ? "<span class=faint>(no tokens)</span></p>" : "</p>")
                .omitted(block.tokens().size() - shown, block.asWritten() ? "pieces of text" : "tokens");
    }

    private static void heat(Block.Heat block, Html out) {
        int shown = Math.min(MOST_TOKENS, block.tokens().size());
        double[] shades = block.shades();
        out.element("h5", block.title()).raw("<p class='tokens heat' dir=auto>");
        for (int i = 0; i < shown; i++) {
            out.element(
                    "span style=--v:" + Figures.fixed(shades[i], 2) + " title='"
                            + Figures.fixed(block.values().get(i), 2) + "'",
                    TokenText.shorten(block.tokens().get(i), LONGEST_TOKEN));
        }
        out.raw("</p>").omitted(block.tokens().size() - shown, "tokens");
    }

    private static void matrix(Block.Matrix block, Html out) {
        int rows = Math.min(MATRIX_SIDE, block.rowLabels().size());
        int columns = Math.min(MATRIX_SIDE, block.columnLabels().size());
        DoubleSummaryStatistics range = block.values().stream()
                .mapToDouble(Double::doubleValue)
                .filter(Double::isFinite)
                .summaryStatistics();
        out.element("h5", block.title()).raw("<div class=scroll><table class=matrix><tr><td class=corner>");
        for (int column = 0; column < columns; column++) {
            out.raw("<th class=top>")
                    .element("bdi", TokenText.shorten(block.columnLabels().get(column), 16));
        }
        for (int row = 0; row < rows; row++) {
            out.raw("<tr><th>")
                    .element("bdi", TokenText.shorten(block.rowLabels().get(row), 16));
            for (int column = 0; column < columns; column++) {
                double share = (block.value(row, column) - range.getMin()) / (range.getMax() - range.getMin());
                // Squared, so that the few close pairs stand out from the many middling ones.
                String shade = Figures.fixed(Double.isFinite(share) ? share * share : 0, 2);
                out.raw("<td style=--v:" + shade + " title=" + Figures.fixed(block.value(row, column), 3)
                        + (block.isMarked(row, column) ? " class=m>" : ">"));
            }
        }
        out.raw("</table></div>")
                .element(
                        "p class=faint",
                        "Shades run from " + Figures.fixed(range.getMin(), 2) + " to "
                                + Figures.fixed(range.getMax(), 2) + ", and a dot marks a match."
                                + (rows * columns < block.values().size()
                                        ? " Only the first " + MATRIX_SIDE + " tokens of each side are shown."
                                        : ""));
    }
}

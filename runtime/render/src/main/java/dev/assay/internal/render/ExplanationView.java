package dev.assay.internal.render;

import dev.assay.internal.results.Block;
import dev.assay.internal.results.ExplainedRow;
import dev.assay.internal.results.Figures;
import dev.assay.internal.table.Cell;
import dev.assay.internal.table.Table;
import dev.assay.internal.table.Tables;
import dev.assay.internal.table.TokenText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A row's explanation, for a terminal. Without colour, matches stand in brackets. */
final class ExplanationView {
    private static final String INDENT = "  ";
    private static final int LINE_WIDTH = 100;
    private static final int MATRIX_COLUMNS = 10;
    private static final String MATCH = "1;32";

    /** Black on backgrounds from pale yellow to red, in the 256-colour palette. */
    private static final List<String> HEAT = List.of("", "30;48;5;230", "30;48;5;222", "30;48;5;215", "30;48;5;203");

    private final Style style;
    private final StringBuilder text = new StringBuilder();

    private ExplanationView(Style style) {
        this.style = style;
    }

    static String render(ExplainedRow explanation, Style style) {
        ExplanationView view = new ExplanationView(style);
        explanation.parts().forEach(view::part);
        return view.text.toString();
    }

    private void part(ExplainedRow.Part part) {
        text.append(text.isEmpty() ? "" : "\n").append(style.bold(part.key() + " " + Tables.score(part.result())));
        text.append(("  " + Tables.values(part.result())).stripTrailing()).append('\n');
        text.append(style.dim(Style.printable(part.result().signature()))).append("\n\n");
        for (Block block : part.blocks()) {
            if (block instanceof Block.Matches matches) {
                matches(matches);
            } else if (block instanceof Block.Heat heat) {
                heat(heat);
            } else if (block instanceof Block.Matrix matrix) {
                matrix(matrix);
            } else if (block instanceof Block.Grid grid) {
                title(grid.title());
                table(Tables.grid(grid, Integer.MAX_VALUE));
            } else {
                text.append(INDENT)
                        .append(Style.printable(((Block.Note) block).text()))
                        .append('\n');
            }
        }
        if (part.blocks().isEmpty()) {
            text.append(INDENT).append("This metric does not show its working.\n");
        }
    }

    private void title(String title) {
        text.append(INDENT).append(style.dim(Style.printable(title))).append('\n');
    }

    private void table(Table table) {
        text.append(TerminalTable.render(table, style, INDENT + INDENT));
    }

    private void matches(Block.Matches block) {
        title(block.title());
        Flow flow = new Flow();
        for (int i = 0; i < block.tokens().size(); i++) {
            String token = Style.printable(block.tokens().get(i));
            boolean matched = block.matched().get(i);
            if (matched && !style.colour()) {
                token = (i > 0 && block.matched().get(i - 1) ? "" : "[")
                        + token
                        + (block.matched().get(i + 1) ? "" : "]");
            }
            // A span may hold many words, between which the line can break.
            String[] words = block.asWritten() ? token.split("(?<= )", -1) : new String[] {token};
            for (String word : words) {
                flow.add(TokenText.hasSpaceBefore(block, i), word, matched ? MATCH : "");
            }
        }
        text.append('\n');
    }

    private void heat(Block.Heat block) {
        title(block.title());
        Flow flow = new Flow();
        double[] shades = block.shades();
        for (int i = 0; i < block.tokens().size(); i++) {
            String token = Style.printable(block.tokens().get(i)).strip() + "("
                    + Figures.fixed(block.values().get(i), 2) + ")";
            flow.add(i > 0, token, HEAT.get((int) Math.round(shades[i] * (HEAT.size() - 1))));
        }
        text.append('\n');
    }

    /** Cuts a wide matrix into bands that fit a terminal. */
    private void matrix(Block.Matrix block) {
        title(block.title() + " (* marks a match)");
        for (int first = 0; first < block.columnLabels().size(); first += MATRIX_COLUMNS) {
            List<String> labels = block.columnLabels()
                    .subList(
                            first,
                            Math.min(
                                    first + MATRIX_COLUMNS, block.columnLabels().size()));
            Table table =
                    new Table(Stream.concat(Stream.of(""), labels.stream().map(label -> TokenText.shorten(label, 8)))
                            .toList());
            for (int row = 0; row < block.rowLabels().size(); row++) {
                List<Cell> cells = new ArrayList<>(
                        List.of(Cell.text(TokenText.shorten(block.rowLabels().get(row), 14))));
                for (int column = first; column < first + labels.size(); column++) {
                    String value = Figures.fixed(block.value(row, column), 3);
                    cells.add(
                            block.isMarked(row, column)
                                    ? Cell.figure("*" + value).in(Cell.Tone.GOOD)
                                    : Cell.figure(value));
                }
                table.add(cells);
            }
            text.append(first == 0 ? "" : "\n");
            table(table);
        }
    }

    /** Wraps tokens into indented lines. */
    private final class Flow {
        private int column;

        void add(boolean spaced, String token, String paint) {
            int width = TerminalTable.width(token);
            if (column == 0 || column + width >= LINE_WIDTH) {
                text.append(column == 0 ? "" : "\n").append(INDENT + INDENT);
                column = 2 * INDENT.length();
            } else if (spaced) {
                text.append(' ');
                column++;
            }
            text.append(style.paint(paint, token));
            column += width;
        }
    }
}

package dev.assay.internal.render;

import dev.assay.spi.render.Canvas;
import dev.assay.spi.render.Cell;
import dev.assay.spi.render.Figures;
import dev.assay.spi.render.Table;
import dev.assay.spi.render.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Draws a metric's working as tables and lines, which is all that a format of plain text must then know. */
abstract class TextCanvas implements Canvas {
    private static final int MATRIX_COLUMNS = 10;

    /** Names a part of the working. */
    void caption(String title) {
        heading(title);
    }

    /** Draws a table of the working. */
    void inset(Table table) {
        table(table);
    }

    @Override
    public void line(Cell... pieces) {
        legend(Arrays.stream(pieces).map(Cell::text).collect(Collectors.joining()));
    }

    @Override
    public void note(String text) {
        line(Cell.text("  " + text));
    }

    @Override
    public void table(String title, List<String> columns, List<List<Object>> rows) {
        caption(title);
        inset(Table.of(columns, rows));
    }

    @Override
    public void matches(String title, List<String> tokens, boolean[] matched) {
        note(title + ": " + String.join(" ", tokens));
    }

    @Override
    public void heat(String title, List<String> tokens, double[] values) {
        note(title + ": " + String.join(" ", tokens));
    }

    /** Cuts a wide matrix into bands that fit a terminal. */
    @Override
    public void matrix(String title, List<String> rows, List<String> columns, double[] values, boolean[] marked) {
        caption(title + " (* marks a match)");
        for (int first = 0; first < columns.size(); first += MATRIX_COLUMNS) {
            int end = Math.min(first + MATRIX_COLUMNS, columns.size());
            List<String> header = new ArrayList<>(List.of(""));
            columns.subList(first, end).forEach(label -> header.add(Texts.shorten(label, 8)));
            Table table = new Table(header);
            for (int row = 0; row < rows.size(); row++) {
                List<Cell> cells = new ArrayList<>(List.of(Cell.text(Texts.shorten(rows.get(row), 14))));
                for (int i = row * columns.size() + first; i < row * columns.size() + end; i++) {
                    String value = Figures.fixed(values[i], 3);
                    cells.add(marked[i] ? Cell.figure("*" + value).in(Cell.Tone.GOOD) : Cell.figure(value));
                }
                table.add(cells);
            }
            if (first > 0) {
                gap();
            }
            inset(table);
        }
    }
}

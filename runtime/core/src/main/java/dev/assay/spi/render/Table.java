package dev.assay.spi.render;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;

/** Rows of cells under a header. */
public final class Table {
    /** What a line is. A {@code METRIC} line titles those below it, and shows the scale of their plots. */
    public enum Line {
        PLAIN,
        RULED,
        METRIC,
        BASELINE
    }

    private final List<String> header;
    private final List<List<Cell>> rows = new ArrayList<>();
    private final List<Line> kinds = new ArrayList<>(List.of(Line.PLAIN));
    private final String items;

    /** Starts a table of lines. */
    public Table(List<String> header) {
        this(header, "lines");
    }

    /** {@code items} is what a page counts if it must cut the table short. With "metrics", it cuts none in two. */
    public Table(List<String> header, String items) {
        this.header = header;
        this.items = items;
    }

    /** Returns a table of texts and numbers, in which each column's numbers line up. */
    public static Table of(List<String> header, List<List<Object>> rows) {
        Table table = new Table(header);
        List<DoubleFunction<String>> formats = IntStream.range(0, header.size())
                .mapToObj(column -> Figures.alike(rows.stream()
                        .mapToDouble(row -> row.get(column) instanceof Number number ? number.doubleValue() : 0)
                        .toArray()))
                .toList();
        for (List<Object> row : rows) {
            table.add(IntStream.range(0, row.size())
                    .mapToObj(column -> row.get(column) instanceof Number number
                            ? Cell.figure(formats.get(column).apply(number.doubleValue()))
                            : Cell.text(row.get(column).toString()))
                    .toList());
        }
        return table;
    }

    /** Adds a plain line. */
    public void add(List<Cell> row) {
        add(Line.PLAIN, row);
    }

    /** Adds a line. */
    public void add(Line kind, List<Cell> row) {
        kinds.add(kind);
        rows.add(row);
    }

    public String items() {
        return items;
    }

    /** Returns the kind of each of {@link #lines}. */
    public List<Line> kinds() {
        return Collections.unmodifiableList(kinds);
    }

    /** Returns the header and then the rows, without the columns that have nothing to show. */
    public List<List<Cell>> lines(boolean withPlots) {
        List<List<Cell>> lines = new ArrayList<>();
        for (int line = 0; line <= rows.size(); line++) {
            lines.add(new ArrayList<>());
        }
        for (int column = 0; column < header.size(); column++) {
            Cell filled = null;
            for (List<Cell> row : rows) {
                Cell cell = row.get(column);
                filled = !cell.text().isEmpty() || (withPlots && cell.plot() != null) ? cell : filled;
            }
            for (int line = 0; filled != null && line < lines.size(); line++) {
                Cell title = Cell.text(header.get(column));
                lines.get(line)
                        .add(
                                line == 0
                                        ? title.as(filled.role()).in(Cell.Tone.FAINT)
                                        : rows.get(line - 1).get(column));
            }
        }
        return lines;
    }
}

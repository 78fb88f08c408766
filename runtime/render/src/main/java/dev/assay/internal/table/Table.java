package dev.assay.internal.table;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Rows of cells under a header. */
public final class Table {
    private final List<String> header;
    private final List<List<Cell>> rows = new ArrayList<>();
    private final BitSet ruled = new BitSet();

    public Table(List<String> header) {
        this.header = header;
    }

    public void add(List<Cell> row) {
        rows.add(row);
    }

    /** Sets the next row apart from those above, in the formats that draw rules. */
    public void rule() {
        ruled.set(rows.size() + 1);
    }

    /** {@code line} is an index of {@link #lines}. */
    public boolean hasRuleAbove(int line) {
        return ruled.get(line);
    }

    /** Returns the header and then the rows, without the columns that are empty in every row. */
    public List<List<Cell>> lines() {
        List<List<Cell>> lines = new ArrayList<>();
        for (int line = 0; line <= rows.size(); line++) {
            lines.add(new ArrayList<>());
        }
        for (int column = 0; column < header.size(); column++) {
            Cell filled = null;
            for (List<Cell> row : rows) {
                filled = row.get(column).text().isEmpty() ? filled : row.get(column);
            }
            for (int line = 0; filled != null && line < lines.size(); line++) {
                lines.get(line)
                        .add(
                                line == 0
                                        ? new Cell(header.get(column), filled.alignRight(), Cell.Tone.FAINT, null)
                                        : rows.get(line - 1).get(column));
            }
        }
        return lines;
    }
}

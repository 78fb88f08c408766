package dev.assay.internal.results;

import dev.assay.internal.rows.Counted;
import java.util.List;
import java.util.StringJoiner;

/**
 * One kind of doubt about the scores.
 *
 * @param count how many rows it concerns
 * @param rows the first few of them
 */
public record Warning(String code, long count, List<Long> rows, String message) {
    private static final int ROWS_SHOWN = 5;

    /** Returns the message with the rows that it concerns. */
    public String describe() {
        if (count == 0) {
            return message;
        }
        int named = Math.min(ROWS_SHOWN, rows.size());
        StringJoiner list = new StringJoiner(
                ", ", count == 1 ? " (row " : " (" + Counted.rows(count) + ": ", count > named ? ", ...)" : ")");
        for (long row : rows.subList(0, named)) {
            list.add(Long.toString(row));
        }
        return message + list;
    }
}

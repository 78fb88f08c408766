package dev.assay.internal.match;

import dev.assay.internal.fields.ChosenColumns;
import dev.assay.internal.fields.ColumnNames;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a request says about which rows meet.
 *
 * @param columns for a field, the column that the user named
 * @param byOrder whether to ignore ids
 * @param skipUnpaired whether to pass on a row that some system lacks, where the default is to refuse it
 * @param systems how many systems are read at once, and so share the memory for the rows that wait
 */
public record Matching(Map<String, String> columns, boolean byOrder, boolean skipUnpaired, int systems) {
    public Matching(Map<String, String> columns, boolean byOrder, boolean skipUnpaired) {
        this(columns, byOrder, skipUnpaired, 1);
    }

    public Matching among(int count) {
        return new Matching(columns, byOrder, skipUnpaired, count);
    }

    /** Returns the column that the user named for the id, if any. */
    @Nullable
    String namedId() {
        return ChosenColumns.normalise(columns).get(ColumnNames.ID);
    }

    /** Returns whether the user said how rows meet. That is obeyed, even against the evidence. */
    boolean isNamed() {
        return byOrder || namedId() != null;
    }
}

package dev.assay.internal.fields;

import dev.assay.api.Field;
import dev.assay.spi.format.RawRow;
import org.jspecify.annotations.Nullable;

/** Takes fields' values from rows. */
interface Fields {
    /** Returns a field's value as the file has it, or null if the row has none. */
    @Nullable
    Object find(RawRow row, String field);

    /**
     * Returns a field's value, with a cell's text read as the kind asks. A text may be {@link RawRow#undecoded}.
     *
     * @throws BadRowException if the row has none, or several
     */
    Object require(RawRow row, String field, Field.Kind kind);

    /** A field with rival columns is there: reading it gives the error. */
    boolean has(RawRow row, Field<?> field);

    /** Returns whether a row has somewhere that a field may be, even if that holds null. */
    boolean hasColumn(RawRow row, String field);

    /** Returns whether a list in a field is meant as several values, and not as one array. */
    boolean holdsSeveral(RawRow row, String field);

    /** Refuses a row without a column that the user named, even for a field that is optional. */
    void requireChosen(RawRow row);

    /** Returns whether a field comes from a table, where a text may spell a list. */
    boolean isCell(RawRow row, String field);
}

package dev.assay.spi.format;

import org.jspecify.annotations.Nullable;

/** What the core will look for in a file. A format needs this to tell a header from a title, or a table from prose. */
public interface WantedColumns {

    boolean isId(String column);

    boolean isPrediction(String column);

    /** Returns the field of a file that holds only predictions or only references, or null if it holds whole rows. */
    @Nullable
    String textField();

    /** Returns whether the user named a column of this file. */
    boolean areNamed();

    /** Returns whether a row has a column for a field of this file. */
    boolean areIn(RawRow row);
}

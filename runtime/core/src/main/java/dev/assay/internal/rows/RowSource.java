package dev.assay.internal.rows;

import dev.assay.spi.format.RowReader;
import java.io.IOException;

/** Rows in some format. Whoever made its sources closes them. */
public interface RowSource {
    /** Returns the name that errors show. */
    String name();

    /** Starts reading at the first row. */
    RowReader open() throws IOException;

    /** Makes sure that {@link #open} can be called more than once. It comes before the first. */
    void keepForRereading() throws IOException;
}

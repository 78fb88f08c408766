package dev.assay.spi.render;

import java.util.List;

/** A result as its readers see it. It lays out only the form that a renderer asks for. */
public interface Document {
    /** Writes the tables and notes. */
    void write(Canvas out);

    /** Writes them with the plots and single rows that a page has room for. */
    default void writePage(Page out) {
        write(out);
    }

    /** Returns the figures at full precision, as a header and then lines of texts and numbers. */
    default List<List<?>> records() {
        return List.of();
    }
}

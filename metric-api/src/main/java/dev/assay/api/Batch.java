package dev.assay.api;

import java.util.function.Supplier;

/** Rows that are measured together, on one thread, by every metric of a run. */
public interface Batch {
    /** Returns the number of rows. */
    int size();

    /** Returns a row, counting from 0. */
    Row row(int index);

    /** Returns a derived form of this batch. Equal derivations are worked out once, whichever metrics ask. */
    <T> T derive(Derivation<T> derivation);

    /** Returns this thread's own instance of a class, which outlives the batch: the place for buffers and caches. */
    <T> T scratch(Class<T> type, Supplier<T> create);
}

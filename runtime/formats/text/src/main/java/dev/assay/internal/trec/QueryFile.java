package dev.assay.internal.trec;

import dev.assay.InputException;
import java.io.Closeable;
import java.io.IOException;

/** A run or its judgments, read one query at a time. Opening one enters its queries in a {@link QueryIndex}. */
interface QueryFile extends Closeable {
    long MAX_QUERY_BYTES = 64 << 20;

    enum Kind {
        RUN,
        QRELS
    }

    /** Returns a query's documents with their scores or grades. Any thread may call this. */
    QueryDocuments read(String query, Stretches stretches) throws IOException;

    static InputException queryTooLong(String place) {
        return new InputException(place + ": one query's lines pass the limit of " + (MAX_QUERY_BYTES >> 20)
                + " MiB. Keep its best results only.");
    }
}

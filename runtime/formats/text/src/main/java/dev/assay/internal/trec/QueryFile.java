package dev.assay.internal.trec;

import dev.assay.InputException;
import java.io.Closeable;
import java.util.Map;
import java.util.Set;

/** A run or its judgments, indexed so that only one query's documents are in memory at a time. */
interface QueryFile extends Closeable {
    long MAX_QUERY_BYTES = 64 << 20;

    enum Kind {
        RUN,
        QRELS
    }

    String name();

    /** Returns the queries in the order in which they first come. */
    Set<String> queries();

    /** Returns about how much a query's documents hold. */
    long bytes(String query);

    /** Returns a query's documents with their scores or grades. Any thread may call this. */
    Map<String, Double> read(String query);

    static InputException queryTooLong(String place) {
        return new InputException(place + ": one query's lines pass the limit of " + (MAX_QUERY_BYTES >> 20)
                + " MiB. Keep its best results only.");
    }
}

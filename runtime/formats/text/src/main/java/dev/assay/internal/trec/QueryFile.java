package dev.assay.internal.trec;

import dev.assay.InputException;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** A run or its judgments, indexed so that only one query's documents are in memory at a time. */
abstract class QueryFile implements Closeable {
    static final long MAX_QUERY_BYTES = 64 << 20;

    enum Kind {
        RUN,
        QRELS
    }

    final String name;
    private final Map<String, Stretches> byQuery = new LinkedHashMap<>();

    QueryFile(String name) {
        this.name = name;
    }

    /** Returns the queries in the order in which they first come. */
    final Set<String> queries() {
        return byQuery.keySet();
    }

    /** Returns a query's part of the index, to add to. */
    final Stretches stretches(String query) {
        return byQuery.computeIfAbsent(query, unused -> new Stretches());
    }

    /** Returns about how much a query's documents hold. */
    final long bytes(String query) {
        Stretches stretches = byQuery.get(query);
        return stretches == null ? 0 : stretches.bytes;
    }

    /** Returns a query's documents with their scores or grades. Any thread may call this. */
    final Map<String, Double> documents(String query) {
        Stretches stretches = byQuery.get(query);
        try {
            return stretches == null ? Map.of() : read(query, stretches);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    abstract QueryDocuments read(String query, Stretches stretches) throws IOException;

    static InputException queryTooLong(String place) {
        return new InputException(place + ": one query's lines pass the limit of " + (MAX_QUERY_BYTES >> 20)
                + " MiB. Keep its best results only.");
    }
}

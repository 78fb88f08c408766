package dev.assay.internal.trec;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Joins a run to its judgments, which are entered after it: where each query's documents are in the two files. */
final class QueryIndex {
    private final Map<String, Query> byId = new LinkedHashMap<>();
    private final List<Query> judged = new ArrayList<>();

    /** Returns where a query's documents are in one file, to add to. */
    Stretches stretches(QueryFile.Kind kind, String id) {
        Query query = byId.computeIfAbsent(id, Query::new);
        if (kind == QueryFile.Kind.RUN) {
            query.run = query.run == null ? new Stretches() : query.run;
            return query.run;
        }
        if (query.qrels == null) {
            query.qrels = new Stretches();
            judged.add(query);
        }
        return query.qrels;
    }

    boolean isEmpty(QueryFile.Kind kind) {
        return kind == QueryFile.Kind.RUN ? byId.isEmpty() : judged.isEmpty();
    }

    /** Returns the run's queries in its order, and then the judged ones that it lacks. */
    List<Query> all() {
        return new ArrayList<>(byId.values());
    }

    /** Returns the judged queries, in the order of the judgments. */
    List<Query> judged() {
        return judged;
    }

    static final class Query {
        final String id;

        @Nullable
        Stretches run;

        @Nullable
        Stretches qrels;

        private Query(String id) {
            this.id = id;
        }

        long bytes() {
            return (run == null ? 0 : run.bytes) + (qrels == null ? 0 : qrels.bytes);
        }
    }
}

package dev.assay.internal.trec;

import dev.assay.internal.rows.ByteSource;
import dev.assay.internal.rows.Chunk;
import dev.assay.internal.rows.RawRow;
import dev.assay.internal.rows.ReadOptions;
import dev.assay.internal.rows.RowReader;
import dev.assay.internal.rows.RowSource;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A TREC run and its qrels, as one row for each query: those of the run in its order, then the judged ones that it
 * lacks. A row has {@code id}, {@code scores} and {@code relevant}, and either of the last two may be empty.
 *
 * @param judgedOnly whether to give only the judged queries, in the qrels' order, so that several runs pair
 */
public record QueryRows(ByteSource run, ByteSource qrels, ReadOptions options, boolean judgedOnly)
        implements RowSource {
    private static final List<String> COLUMNS = List.of("id", "scores", "relevant");

    @Override
    public String name() {
        return run.name();
    }

    @Override
    public void keepForRereading() {}

    @Override
    public RowReader open() throws IOException {
        TrecFile results = TrecFile.index(run, TrecFormat.RUN, options);
        try {
            return new Reader(results, TrecFile.index(qrels, TrecFormat.QRELS, options), judgedOnly);
        } catch (IOException | RuntimeException e) {
            results.close();
            throw e;
        }
    }

    private static final class Reader implements RowReader {
        private final TrecFile run;
        private final TrecFile qrels;
        private final List<String> queries;
        private final boolean leavesOutQueries;
        private int position;

        Reader(TrecFile run, TrecFile qrels, boolean judgedOnly) {
            this.run = run;
            this.qrels = qrels;
            Set<String> all = new LinkedHashSet<>(run.queries());
            all.addAll(qrels.queries());
            queries = List.copyOf(judgedOnly ? qrels.queries() : all);
            leavesOutQueries = all.size() > queries.size();
        }

        @Override
        public Map<String, String> warnings() {
            return leavesOutQueries
                    ? Map.of("unjudged-query", "A run has queries without judgments, which were left out.")
                    : Map.of();
        }

        @Override
        public @Nullable Chunk next(int maxRows) {
            int first = position;
            for (long bytes = 0;
                    position < queries.size() && position - first < maxRows && bytes < CHUNK_BYTES;
                    position++) {
                bytes += run.bytes(queries.get(position)) + qrels.bytes(queries.get(position));
            }
            return position == first ? null : new Queries(run, qrels, queries.subList(first, position));
        }

        @Override
        public long position() {
            return position;
        }

        @Override
        public long size() {
            return queries.size();
        }

        @Override
        public void close() throws IOException {
            try (qrels) {
                run.close();
            }
        }
    }

    private record Queries(TrecFile run, TrecFile qrels, List<String> ids) implements Chunk {
        @Override
        public int size() {
            return ids.size();
        }

        @Override
        public RawRow row(int index) {
            String id = ids.get(index);
            return new RawRow(COLUMNS, id, run.read(id), qrels.read(id));
        }

        @Override
        public String place(int index) {
            return run.name() + ", query " + ids.get(index);
        }
    }
}

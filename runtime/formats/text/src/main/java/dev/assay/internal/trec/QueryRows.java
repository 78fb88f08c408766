package dev.assay.internal.trec;

import dev.assay.Request.InputFormat;
import dev.assay.api.Message;
import dev.assay.internal.jsonfile.JsonMembers;
import dev.assay.internal.tablefile.TableFile;
import dev.assay.internal.textfile.FileSignature;
import dev.assay.internal.textfile.TextFile;
import dev.assay.spi.format.ByteSource;
import dev.assay.spi.format.Chunk;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.ReadOptions;
import dev.assay.spi.format.RowReader;
import dev.assay.spi.format.RunFormat;
import dev.assay.spi.format.support.RecordReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A run and its judgments, as one row for each query: those of the run in its order, then the judged ones that it
 * lacks. A row has {@code id}, {@code scores} and {@code relevant}, and either of the last two may be empty.
 */
public final class QueryRows implements RunFormat {
    private static final List<String> COLUMNS = List.of("id", "scores", "relevant");

    @Override
    public RowReader open(File run, File qrels, boolean judgedOnly, Tables tables) throws IOException {
        QueryFile results = index(run.bytes(), QueryFile.Kind.RUN, run.options(), tables);
        try {
            return new Reader(results, index(qrels.bytes(), QueryFile.Kind.QRELS, qrels.options(), tables), judgedOnly);
        } catch (IOException | RuntimeException e) {
            results.close();
            throw e;
        }
    }

    private static QueryFile index(ByteSource file, QueryFile.Kind kind, ReadOptions options, Tables tables)
            throws IOException {
        file.keepForRereading();
        TextFile text = FileSignature.isForText(file.head()) ? new TextFile(file, options) : null;
        boolean nested = false;
        if (text != null) {
            String start = text.start().stripLeading();
            boolean json = start.startsWith("{")
                    || (start.startsWith("[")
                            && start.substring(1).stripLeading().startsWith("{"));
            if (!json && !QueryColumns.areNamedIn(start) && !isCsv(text, options)) {
                return new TrecFile(text, kind);
            }
            nested = start.startsWith("{") && TableFile.isJsonDocument(text) && !startsWithColumn(start);
        }
        try (RowReader rows = text != null && nested
                ? new RecordReader(JsonMembers.open(text, "documents", options.wanted()))
                : tables.open(file, options.asTable(QueryColumns::isKnown))) {
            return new QueryTable(file.name(), rows, kind, nested);
        }
    }

    /** TREC lines are saved under all kinds of names. */
    private static boolean isCsv(TextFile text, ReadOptions options) {
        return options.format() == InputFormat.CSV
                || (text.extension().equals("csv")
                        && text.start()
                                .lines()
                                .limit(1)
                                .anyMatch(line -> line.contains(",") && !line.contains(" ") && !line.contains("\t")));
    }

    /** Whether an object's first key is a column's name, or one of pandas' layouts, and not a query. */
    private static boolean startsWithColumn(String json) {
        String[] pieces = json.split("\"", 3);
        return pieces.length == 3
                && (QueryColumns.isKnown(pieces[1])
                        || List.of("columns", "schema").contains(pieces[1]));
    }

    private static final class Reader implements RowReader {
        private final QueryFile run;
        private final QueryFile qrels;
        private final List<String> queries;
        private final boolean leavesOutQueries;
        private int position;

        Reader(QueryFile run, QueryFile qrels, boolean judgedOnly) {
            this.run = run;
            this.qrels = qrels;
            queries = new ArrayList<>(judgedOnly ? qrels.queries() : run.queries());
            if (!judgedOnly) {
                for (String query : qrels.queries()) {
                    if (!run.queries().contains(query)) {
                        queries.add(query);
                    }
                }
            }
            leavesOutQueries = judgedOnly && !qrels.queries().containsAll(run.queries());
        }

        @Override
        public Map<String, Message> warnings() {
            return leavesOutQueries
                    ? Map.of("unjudged-query", Message.of("A run has queries without judgments, which were left out."))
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

    private record Queries(QueryFile run, QueryFile qrels, List<String> ids) implements Chunk {
        @Override
        public int size() {
            return ids.size();
        }

        @Override
        public RawRow row(int index) {
            String id = ids.get(index);
            return new RawRow(COLUMNS, id, run.documents(id), qrels.documents(id));
        }

        @Override
        public String place(int index) {
            return run.name + ", query " + ids.get(index);
        }
    }
}

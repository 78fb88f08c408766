package dev.assay.internal.trec;

import dev.assay.Request.InputFormat;
import dev.assay.api.Message;
import dev.assay.internal.jsonfile.JsonMembers;
import dev.assay.internal.tablefile.TableFile;
import dev.assay.internal.textfile.FileSignature;
import dev.assay.internal.textfile.TextFile;
import dev.assay.internal.trec.QueryIndex.Query;
import dev.assay.spi.format.ByteSource;
import dev.assay.spi.format.Chunk;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.ReadOptions;
import dev.assay.spi.format.RowReader;
import dev.assay.spi.format.RunFormat;
import dev.assay.spi.format.support.RecordReader;
import java.io.IOException;
import java.io.UncheckedIOException;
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
        QueryIndex index = new QueryIndex();
        QueryFile results = open(run, QueryFile.Kind.RUN, index, tables);
        try {
            QueryFile judgments = open(qrels, QueryFile.Kind.QRELS, index, tables);
            return new Reader(run.bytes().name(), results, judgments, index, judgedOnly);
        } catch (IOException | RuntimeException e) {
            results.close();
            throw e;
        }
    }

    private static QueryFile open(File given, QueryFile.Kind kind, QueryIndex index, Tables tables) throws IOException {
        ByteSource file = given.bytes();
        ReadOptions options = given.options();
        file.keepForRereading();
        TextFile text = FileSignature.isForText(file.head()) ? new TextFile(file, options) : null;
        boolean nested = false;
        if (text != null) {
            String start = text.start().stripLeading();
            boolean json = start.startsWith("{")
                    || (start.startsWith("[")
                            && start.substring(1).stripLeading().startsWith("{"));
            if (!json && !QueryColumns.areNamedIn(start) && !isCsv(text, options)) {
                return new TrecFile(text, kind, index);
            }
            nested = start.startsWith("{") && TableFile.isJsonDocument(text) && !startsWithColumn(start);
        }
        try (RowReader rows = text != null && nested
                ? new RecordReader(JsonMembers.open(text, "documents", options.wanted()))
                : tables.open(file, options.asTable(QueryColumns::isKnown))) {
            return new QueryTable(file.name(), rows, kind, nested, index);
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
        private final String name;
        private final QueryFile run;
        private final QueryFile qrels;
        private final List<Query> queries;
        private final boolean leavesOutQueries;
        private int position;

        Reader(String name, QueryFile run, QueryFile qrels, QueryIndex index, boolean judgedOnly) {
            this.name = name;
            this.run = run;
            this.qrels = qrels;
            List<Query> all = index.all();
            queries = judgedOnly ? index.judged() : all;
            leavesOutQueries = all.size() > queries.size();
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
                bytes += queries.get(position).bytes();
            }
            return position == first ? null : new Queries(name, run, qrels, queries.subList(first, position));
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

    private record Queries(String name, QueryFile run, QueryFile qrels, List<Query> queries) implements Chunk {
        @Override
        public int size() {
            return queries.size();
        }

        @Override
        public RawRow row(int index) {
            Query query = queries.get(index);
            return new RawRow(COLUMNS, query.id, read(run, query.id, query.run), read(qrels, query.id, query.qrels));
        }

        private static Map<String, Double> read(QueryFile file, String query, @Nullable Stretches stretches) {
            try {
                return stretches == null ? Map.of() : file.read(query, stretches);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public String place(int index) {
            return name + ", query " + queries.get(index).id;
        }
    }
}

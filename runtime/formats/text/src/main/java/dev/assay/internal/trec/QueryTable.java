package dev.assay.internal.trec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.InputException;
import dev.assay.api.BadRowException;
import dev.assay.api.Message;
import dev.assay.spi.format.Chunk;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.RowReader;
import dev.assay.spi.format.support.Spool;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A run or judgments from a table or from JSON, copied to a temporary file and indexed by query. */
final class QueryTable implements QueryFile {
    private final String name;
    private final Kind kind;
    private final QueryIndex index;

    /** For each document: its id's length, its value, and its id. */
    private final Spool spool = new Spool();

    private @Nullable QueryColumns columns;

    /** {@code nested} says that a row is a query and an object of its documents, and not a query and one document. */
    QueryTable(String name, RowReader rows, Kind kind, boolean nested, QueryIndex index) throws IOException {
        this.name = name;
        this.kind = kind;
        this.index = index;
        try {
            for (Chunk chunk = rows.next(Integer.MAX_VALUE); chunk != null; chunk = rows.next(Integer.MAX_VALUE)) {
                add(chunk, nested);
            }
            if (index.isEmpty(kind)) {
                throw new InputException(name + " is empty. It needs a query, a document and a number in each row.");
            }
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private void add(Chunk chunk, boolean nested) throws IOException {
        for (int i = 0; i < chunk.size(); i++) {
            try {
                Stretches added = nested ? addQuery(chunk.row(i)) : addPair(chunk.row(i));
                if (added.bytes > MAX_QUERY_BYTES) {
                    throw QueryFile.queryTooLong(chunk.place(i));
                }
            } catch (BadRowException e) {
                throw new InputException(Message.of(chunk.place(i), ": ", e.message()));
            }
        }
    }

    private Stretches addQuery(RawRow row) throws IOException {
        Stretches stretches = index.stretches(kind, id(row.value(0)));
        if (row.value(1) instanceof Map<?, ?> documents) {
            for (Map.Entry<?, ?> document : documents.entrySet()) {
                add(stretches, document.getKey(), number(document.getValue()));
            }
        } else if (row.value(1) instanceof List<?> documents) {
            for (int i = 0; i < documents.size(); i++) {
                add(stretches, documents.get(i), kind == Kind.RUN ? -i : 1);
            }
        } else {
            throw new BadRowException("a query needs an object of its documents, as in {\"q1\": {\"d1\": 2}}.");
        }
        return stretches;
    }

    private Stretches addPair(RawRow row) throws IOException {
        if (columns == null || !columns.names().equals(row.names())) {
            columns = QueryColumns.find(row.names(), kind);
        }
        QueryColumns found = columns;
        if (found == null) {
            throw new BadRowException("the columns are " + String.join(", ", row.names())
                    + ". Name three of them query, document and " + (kind == Kind.RUN ? "score." : "grade."));
        }
        double value = found.value() < 0 ? 1 : number(row.value(found.value()));
        Stretches stretches = index.stretches(kind, id(row.value(found.query())));
        add(stretches, row.value(found.document()), found.ranks() ? -value : value);
        return stretches;
    }

    private void add(Stretches stretches, @Nullable Object document, double value) throws IOException {
        byte[] id = id(document).getBytes(UTF_8);
        ByteBuffer entry = ByteBuffer.allocate(Integer.BYTES + Double.BYTES + id.length);
        stretches.add(spool.size(), entry.capacity(), 1);
        spool.append(entry.putInt(id.length).putDouble(value).put(id));
    }

    private static String id(@Nullable Object value) {
        String text = value instanceof String || value instanceof Number
                ? value.toString().strip()
                : "";
        if (text.isEmpty()) {
            throw new BadRowException("a query or a document has no id. Give each a text or a number.");
        }
        // pandas turns a column of whole numbers into floats.
        return value instanceof Number && text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
    }

    private double number(@Nullable Object value) {
        double number = value instanceof Number given
                ? given.doubleValue()
                : value instanceof String text && !text.isBlank() ? TrecFormat.anyNumber(text.strip()) : Double.NaN;
        if (Double.isNaN(number) || (kind == Kind.QRELS && number != (int) number)) {
            throw new BadRowException(
                    (kind == Kind.RUN ? "the score is not a number" : "the grade is not a whole number") + ": " + value
                            + ". Mend it.");
        }
        return number;
    }

    @Override
    public QueryDocuments read(String query, Stretches stretches) throws IOException {
        byte[] bytes = new byte[(int) stretches.bytes];
        for (int i = 0, start = 0; i < stretches.size; start += stretches.length(i++)) {
            spool.read(stretches.offset(i), bytes, start, stretches.length(i));
        }
        QueryDocuments documents = new QueryDocuments(bytes, stretches.lines);
        for (ByteBuffer entries = ByteBuffer.wrap(bytes); entries.hasRemaining(); ) {
            int length = entries.getInt();
            double value = entries.getDouble();
            int start = entries.position();
            int end = start + length;
            if (!documents.add(start, end, QueryDocuments.hash(bytes, start, end), value)) {
                throw new InputException(name + ", query " + query + ": the document "
                        + new String(bytes, start, length, UTF_8) + " is listed twice. Keep one of its rows.");
            }
            entries.position(end);
        }
        return documents;
    }

    @Override
    public void close() throws IOException {
        spool.close();
    }
}

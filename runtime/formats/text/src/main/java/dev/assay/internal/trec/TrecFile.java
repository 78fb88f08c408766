package dev.assay.internal.trec;

import dev.assay.InputException;
import dev.assay.api.Message;
import dev.assay.internal.lines.LineReader;
import dev.assay.internal.lines.Lines;
import dev.assay.internal.textfile.TextFile;
import dev.assay.spi.format.ByteSource;
import dev.assay.spi.format.RowReader;
import dev.assay.spi.format.support.StrictReader;
import dev.assay.spi.format.support.Utf8;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A run or qrels file, indexed by where each query's lines are. Lines may come in any order, yet only one query is ever
 * in memory. The index takes 8 bytes for each stretch of a query's lines.
 */
final class TrecFile implements QueryFile {

    private final ByteSource source;

    /** Whether the source is a decoded copy, which closing this deletes. */
    private final boolean decoded;

    private final TrecFormat format;
    private final Map<String, Stretches> byQuery;
    private final FileChannel channel;

    private TrecFile(ByteSource source, boolean decoded, TrecFormat format, Map<String, Stretches> byQuery)
            throws IOException {
        this.source = source;
        this.decoded = decoded;
        this.format = format;
        this.byQuery = byQuery;
        this.channel = FileChannel.open(source.file());
    }

    static TrecFile index(TextFile text, Kind kind) throws IOException {
        TrecFormat format = TrecFormat.of(kind, text.start());
        ByteSource source = text.utf8();
        try {
            return index(source, !text.isPlain(), format);
        } catch (IOException | RuntimeException e) {
            if (!text.isPlain()) {
                source.close();
            }
            throw e;
        }
    }

    private static TrecFile index(ByteSource source, boolean decoded, TrecFormat format) throws IOException {
        source.file();
        Indexer indexer = new Indexer();
        try (LineReader reader = new LineReader(source, 1)) {
            for (Lines lines = reader.next(Integer.MAX_VALUE);
                    lines.size() > 0;
                    lines = reader.next(Integer.MAX_VALUE)) {
                long offset = reader.position() - lines.bytes.length;
                indexer.add(lines, offset);
            }
        }
        if (indexer.byQuery.isEmpty()) {
            throw new InputException(source.name() + " is empty. It needs lines of the form: " + format.layout + ".");
        }
        return new TrecFile(source, decoded, format, indexer.byQuery);
    }

    @Override
    public String name() {
        return source.name();
    }

    @Override
    public Set<String> queries() {
        return byQuery.keySet();
    }

    @Override
    public long bytes(String query) {
        Stretches stretches = byQuery.get(query);
        return stretches == null ? 0 : stretches.bytes;
    }

    @Override
    public Map<String, Double> read(String query) {
        Stretches stretches = byQuery.get(query);
        if (stretches == null) {
            return Map.of();
        }
        // One more byte for each stretch, whose last line may lack its line feed.
        byte[] bytes = new byte[(int) stretches.bytes + stretches.size];
        QueryDocuments documents = new QueryDocuments(bytes, stretches.lines);
        TrecLine line = new TrecLine();
        try {
            for (int i = 0, start = 0; i < stretches.size; i++) {
                int end = start + stretches.length(i);
                read(stretches.offset(i), bytes, start, end);
                bytes[end] = '\n';
                long offset = stretches.offset(i) - start;
                while (start < end) {
                    int next = line.split(bytes, start);
                    String problem = add(bytes, line, documents);
                    if (problem != null) {
                        throw error(offset + start, problem);
                    }
                    start = next;
                }
                start = end + 1;
            }
            if (format == TrecFormat.RANKS && !areRanks(documents)) {
                throw error(
                        stretches.offset(0),
                        "this query's ranks repeat, or do not start at 0 or 1. " + TrecFormat.SCORES_REMEDY);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return documents;
    }

    /** Whole scores taken for ranks would turn the ranking upside down. */
    private static boolean areRanks(Map<String, Double> scores) {
        return Collections.max(scores.values()) >= -1 && new HashSet<>(scores.values()).size() == scores.size();
    }

    @Override
    public void close() throws IOException {
        channel.close();
        if (decoded) {
            source.close();
        }
    }

    /** Adds a line's document, or returns what is wrong with the line. */
    private @Nullable String add(byte[] bytes, TrecLine line, QueryDocuments documents) {
        if (!format.allows(line.words())) {
            return "this is not a " + format.noun + " line, which has the form: " + format.layout;
        }
        int start = line.start(format.documentWord);
        int end = line.end(format.documentWord);
        if (Utf8.firstInvalid(bytes, start, end) >= 0) {
            return "not valid UTF-8. Save the file as UTF-8, or name its encoding";
        }
        double value = format.value(bytes, line.start(format.valueWord), line.end(format.valueWord));
        if (Double.isNaN(value)) {
            return format.badValue();
        }
        return documents.add(start, end, value)
                ? null
                : "the document " + Utf8.decode(bytes, start, end)
                        + " is listed twice for one query. Keep one of its lines";
    }

    private void read(long offset, byte[] bytes, int start, int end) throws IOException {
        ByteBuffer buffer = ByteBuffer.wrap(bytes, start, end - start);
        while (buffer.hasRemaining()) {
            if (channel.read(buffer, offset + buffer.position() - start) < 0) {
                throw new IOException(name() + " changed while it was read");
            }
        }
    }

    /** Counts lines only now, so that the index need not hold their numbers. */
    private InputException error(long offset, String problem) throws IOException {
        long line = 1;
        for (long start = 0; start < offset; start += RowReader.CHUNK_BYTES) {
            byte[] bytes = new byte[(int) Math.min(RowReader.CHUNK_BYTES, offset - start)];
            read(start, bytes, 0, bytes.length);
            for (byte b : bytes) {
                line += b == '\n' ? 1 : 0;
            }
        }
        return new InputException(name() + ", line " + line + ": " + problem + ".");
    }

    private static int skipSpace(byte[] bytes, int from, int to) {
        int i = from;
        while (i < to && bytes[i] != '\n' && !TrecLine.isWord(bytes[i])) {
            i++;
        }
        return i;
    }

    private static int skipWord(byte[] bytes, int from, int to) {
        int i = from;
        while (i < to && TrecLine.isWord(bytes[i])) {
            i++;
        }
        return i;
    }

    private static final class Indexer {
        final Map<String, Stretches> byQuery = new LinkedHashMap<>();
        private byte[] currentQuery = new byte[0];
        private Stretches current = new Stretches();

        void add(Lines lines, long offset) {
            for (int line = 0; line < lines.size(); line++) {
                add(lines, line, offset);
            }
        }

        private void add(Lines lines, int line, long offset) {
            int start = skipSpace(lines.bytes, lines.start(line), lines.next(line));
            int end = skipWord(lines.bytes, start, lines.next(line));
            if (start == end || lines.bytes[start] == '#') {
                return;
            }
            if (!Arrays.equals(currentQuery, 0, currentQuery.length, lines.bytes, start, end)) {
                String query = Utf8.decode(lines.bytes, start, end);
                if (query == null) {
                    throw new InputException(Message.of(lines.place(line), ": not valid UTF-8. ", StrictReader.REMEDY));
                }
                currentQuery = Arrays.copyOfRange(lines.bytes, start, end);
                current = byQuery.computeIfAbsent(query, unused -> new Stretches());
            }
            current.add(offset + lines.start(line), lines.next(line) - lines.start(line));
            if (current.bytes > MAX_QUERY_BYTES) {
                throw QueryFile.queryTooLong(lines.place(line));
            }
        }
    }
}

package dev.assay.internal.trec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.InputException;
import dev.assay.api.BadRowException;
import dev.assay.api.ByteSearch;
import dev.assay.api.Message;
import dev.assay.api.Utf8;
import dev.assay.internal.textfile.TextFile;
import dev.assay.spi.format.ByteSource;
import dev.assay.spi.format.RowReader;
import dev.assay.spi.format.support.Limits;
import dev.assay.spi.format.support.StrictReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;

/**
 * A run or qrels file, indexed by where each query's lines are. Lines may come in any order, so no query is known to be
 * whole until the file has been read once. That first reading looks only at how lines start, and leaves the parsing to
 * the threads that score.
 */
final class TrecFile implements QueryFile {
    private static final byte[] BOM = "\uFEFF".getBytes(UTF_8);

    private final String name;
    private final Kind kind;
    private final QueryIndex index;
    private final TrecFormat format;
    private final FileChannel channel;

    TrecFile(TextFile text, Kind kind, QueryIndex index) throws IOException {
        this.name = text.name();
        this.kind = kind;
        this.index = index;
        this.format = TrecFormat.of(kind, text.start());
        this.channel = open(text);
        try {
            indexLines(channel.size());
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private static FileChannel open(TextFile text) throws IOException {
        if (text.isPlain()) {
            return FileChannel.open(text.utf8().file());
        }
        // Closing deletes the unpacked or decoded copy, which the open channel can still read.
        try (ByteSource copy = text.utf8()) {
            return FileChannel.open(copy.file());
        }
    }

    private void indexLines(long size) throws IOException {
        // Bytes are read eight at a time, so arrays have that many to spare.
        byte[] block = new byte[RowReader.CHUNK_BYTES + Long.BYTES];
        read(0, block, 0, (int) Math.min(BOM.length, size));
        for (long offset = Arrays.equals(block, 0, BOM.length, BOM, 0, BOM.length) ? BOM.length : 0; offset < size; ) {
            int end = (int) Math.min(block.length - Long.BYTES, size - offset);
            read(offset, block, 0, end);
            // The file's last line may lack its line feed. Any other part of a line waits for the next block.
            block[end] = '\n';
            while (offset + end < size && end > 0 && block[end - 1] != '\n') {
                end--;
            }
            for (int start = 0; start < end; ) {
                start = indexStretch(block, start, end, offset);
            }
            offset += end;
            if (end == 0 && block.length - Long.BYTES >= Limits.ROW_BYTES) {
                throw Limits.rowTooLong(place(offset), "Put each row on a line of its own.");
            } else if (end == 0) {
                block = new byte[2 * block.length - Long.BYTES];
            }
        }
        if (index.isEmpty(kind)) {
            throw new InputException(name + " is empty. It needs lines of the form: " + format.layout + ".");
        }
    }

    /** Indexes a line and those after it that start in the same way, and returns where they end. */
    private int indexStretch(byte[] block, int start, int end, long offset) throws IOException {
        int queryStart = TrecParser.nextWord(block, start, 0);
        int queryEnd = TrecParser.wordEnd(block, queryStart);
        int feed = ByteSearch.find('\n', block, queryEnd, end);
        if (queryStart == queryEnd || block[queryStart] == '#') {
            return feed + 1;
        }
        String query = Utf8.decode(block, queryStart, queryEnd);
        if (query == null) {
            throw new InputException(Message.of(place(offset + start), ": not valid UTF-8. ", StrictReader.REMEDY));
        }
        Stretches stretches = index.stretches(kind, query);
        // Stopping at the line that passes the limit lets the error name it.
        int stop = (int) Math.min(end - 1, start + MAX_QUERY_BYTES - stretches.bytes);
        int lines = 1;
        // What is compared includes the byte after the query, so that q10 does not pass for q1.
        for (int length = queryEnd + 1 - start; feed < stop && areAlike(block, start, feed + 1, length); lines++) {
            feed = ByteSearch.find('\n', block, feed + length, end);
        }
        stretches.add(offset + start, Math.min(feed + 1, end) - start, lines);
        if (stretches.bytes > MAX_QUERY_BYTES) {
            throw QueryFile.queryTooLong(place(offset + feed));
        }
        return feed + 1;
    }

    private static boolean areAlike(byte[] block, int one, int other, int length) {
        int i = 0;
        for (; i < length - Long.BYTES; i += Long.BYTES) {
            if (ByteSearch.eight(block, one + i) != ByteSearch.eight(block, other + i)) {
                return false;
            }
        }
        long difference = ByteSearch.eight(block, one + i) ^ ByteSearch.eight(block, other + i);
        return difference << (Long.SIZE - Byte.SIZE * (length - i)) == 0;
    }

    @Override
    public QueryDocuments read(String query, Stretches stretches) throws IOException {
        byte[] bytes = new byte[(int) stretches.bytes + Long.BYTES];
        // The file's last line may lack its line feed.
        bytes[(int) stretches.bytes] = '\n';
        QueryDocuments documents = new QueryDocuments(bytes, stretches.lines);
        TrecParser parser = new TrecParser(format, bytes, query.getBytes(UTF_8).length, documents);
        for (int i = 0, start = 0; i < stretches.size; i++) {
            int end = start + stretches.length(i);
            read(stretches.offset(i), bytes, start, end);
            try {
                while (start < end) {
                    start = parser.add(start);
                }
            } catch (BadRowException e) {
                long offset = stretches.offset(i) + stretches.length(i) - (end - start);
                throw new InputException(Message.of(place(offset), ": ", e.message(), "."));
            }
        }
        if (format == TrecFormat.RANKS && !areRanks(documents)) {
            throw new InputException(place(stretches.offset(0))
                    + ": this query's ranks repeat, or do not start at 0 or 1. " + TrecFormat.SCORES_REMEDY + ".");
        }
        return documents;
    }

    /** Whole scores taken for ranks would turn the ranking upside down. */
    private static boolean areRanks(Map<String, Double> scores) {
        return Collections.max(scores.values()) >= -1 && new HashSet<>(scores.values()).size() == scores.size();
    }

    private void read(long offset, byte[] bytes, int start, int end) throws IOException {
        ByteBuffer buffer = ByteBuffer.wrap(bytes, start, end - start);
        while (buffer.hasRemaining()) {
            if (channel.read(buffer, offset + buffer.position() - start) < 0) {
                throw new IOException(name + " changed while it was read");
            }
        }
    }

    /** Counts lines only for an error, so that the index need not hold their numbers. */
    private String place(long offset) throws IOException {
        long line = 1;
        for (long start = 0; start < offset; start += RowReader.CHUNK_BYTES) {
            byte[] bytes = new byte[(int) Math.min(RowReader.CHUNK_BYTES, offset - start)];
            read(start, bytes, 0, bytes.length);
            for (byte b : bytes) {
                line += b == '\n' ? 1 : 0;
            }
        }
        return name + ", line " + line;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}

package dev.assay.internal.plaintext;

import dev.assay.api.BadRowException;
import dev.assay.internal.bytes.StrictReader;
import dev.assay.internal.bytes.Utf8;
import dev.assay.internal.fields.ColumnNames;
import dev.assay.internal.lines.LineReader;
import dev.assay.internal.lines.Lines;
import dev.assay.internal.rows.BadInputException;
import dev.assay.internal.rows.Blank;
import dev.assay.internal.rows.ByteSource;
import dev.assay.internal.rows.Chunk;
import dev.assay.internal.rows.RawRow;
import dev.assay.internal.rows.ReadOptions;
import dev.assay.internal.rows.RowReader;
import dev.assay.internal.rows.RowSource;
import dev.assay.internal.textfile.TextFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/** A file of predictions and any number of files of references, with one text on each line. */
public final class ParallelTextRows implements RowSource {
    private static final List<String> WITH_REFERENCES = List.of("prediction", "references");
    private static final List<String> ALONE = List.of("prediction");

    private final List<ByteSource> sources = new ArrayList<>();
    private final ReadOptions options;

    public ParallelTextRows(ByteSource predictions, List<ByteSource> references, ReadOptions options) {
        this.options = options;
        sources.add(predictions);
        sources.addAll(references);
    }

    @Override
    public String name() {
        return sources.get(0).name();
    }

    @Override
    public void keepForRereading() throws IOException {
        for (ByteSource source : sources) {
            source.keepForRereading();
        }
    }

    @Override
    public RowReader open() throws IOException {
        Reader reader = new Reader();
        try {
            for (ByteSource source : sources) {
                reader.add(new TextFile(source, options));
            }
        } catch (IOException | RuntimeException e) {
            reader.close();
            throw e;
        }
        return reader;
    }

    /** Returns whether a file's name, or the names of fields in its first line, say that it has columns. */
    private static boolean suggestsColumns(TextFile text) {
        int end = text.start().indexOf('\n');
        String first = end < 0 ? text.start() : text.start().substring(0, end);
        int known = 0;
        for (StringTokenizer names = new StringTokenizer(first, ",;\t\""); names.hasMoreTokens(); ) {
            known += ColumnNames.isKnown(names.nextToken()) ? 1 : 0;
        }
        return known >= (first.startsWith("{") ? 1 : 2)
                || List.of("jsonl", "ndjson", "json", "csv", "tsv").contains(text.extension());
    }

    private final class Reader implements RowReader {
        private final List<LineReader> files = new ArrayList<>();
        private final Map<String, String> warnings = new HashMap<>();

        void add(TextFile text) throws IOException {
            files.add(new LineReader(text.utf8(), 1));
            // Not an error, since a model's answers may themselves be JSON or CSV.
            if (suggestsColumns(text)) {
                warnings.putIfAbsent(
                        "rows-read-as-text",
                        text.name()
                                + " looks like a file of rows, but each of its lines was scored as one text. To score its columns, put the predictions and references in one file, and leave out --predictions and --references.");
            }
        }

        @Override
        public Map<String, String> warnings() {
            return warnings;
        }

        @Override
        public @Nullable Chunk next(int maxRows) throws IOException {
            int rows = 0;
            for (int bytes = 0; rows < maxRows && bytes < CHUNK_BYTES && advance(); rows++) {
                bytes = 0;
                for (int i = 0; i < files.size(); i++) {
                    bytes += files.get(i).pendingBytes();
                }
            }
            Lines[] blocks = new Lines[files.size()];
            for (int i = 0; i < blocks.length; i++) {
                blocks[i] = files.get(i).take();
            }
            return rows == 0 ? null : new TextChunk(blocks);
        }

        private boolean advance() throws IOException {
            boolean more = files.get(0).advance();
            for (int i = 1; i < files.size(); i++) {
                if (files.get(i).advance() != more) {
                    throw new BadInputException(name() + " has " + files.get(0).countLines() + " lines, but "
                            + sources.get(i).name() + " has " + files.get(i).countLines()
                            + ". Each needs one line for every row; look for a stray or missing line break.");
                }
            }
            return more;
        }

        @Override
        public long position() {
            return files.get(0).position();
        }

        @Override
        public long size() {
            return sources.get(0).size();
        }

        @Override
        public void close() throws IOException {
            for (LineReader file : files) {
                file.close();
            }
        }
    }

    private static final class TextChunk implements Chunk {
        private final Lines[] blocks;

        TextChunk(Lines[] blocks) {
            this.blocks = blocks;
        }

        @Override
        public int size() {
            return blocks[0].size();
        }

        /** Names the file that is not UTF-8, if one is not. */
        @Override
        public String place(int index) {
            for (Lines block : blocks) {
                if (Utf8.firstInvalid(block.bytes, block.start(index), block.end(index)) >= 0) {
                    return block.place(index);
                }
            }
            return blocks[0].place(index);
        }

        @Override
        public RawRow row(int index) {
            String prediction = text(blocks[0], index);
            String[] references = new String[blocks.length - 1];
            for (int i = 0; i < references.length; i++) {
                references[i] = text(blocks[i + 1], index);
            }
            return references.length == 0
                    ? new RawRow(ALONE, prediction)
                    : new RawRow(WITH_REFERENCES, prediction, List.of(references));
        }

        private static String text(Lines block, int index) {
            String line = Utf8.decode(block.bytes, block.start(index), block.end(index));
            if (line == null) {
                throw new BadRowException("not valid UTF-8. " + StrictReader.REMEDY);
            }
            // As sacreBLEU reads a file.
            return Blank.stripEnd(line);
        }
    }
}

package dev.assay.internal.plaintext;

import dev.assay.internal.lines.LineReader;
import dev.assay.internal.lines.Lines;
import dev.assay.internal.rows.BadInputException;
import dev.assay.internal.rows.Chunk;
import dev.assay.internal.rows.RawRow;
import dev.assay.internal.rows.RowReader;
import dev.assay.internal.rows.RowSource;
import dev.assay.internal.rows.Utf8;
import dev.assay.internal.textfile.TextFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A file of predictions and any number of files of references, with one text on each line. */
public final class ParallelTextRows implements RowSource {
    private static final List<String> WITH_REFERENCES = List.of("prediction", "references");
    private static final List<String> ALONE = List.of("prediction");

    private final List<TextFile> texts;
    private final Map<String, String> doubts;

    /** The predictions come first. */
    public ParallelTextRows(List<TextFile> texts, Map<String, String> doubts) {
        this.texts = texts;
        this.doubts = doubts;
    }

    @Override
    public String name() {
        return texts.get(0).name();
    }

    @Override
    public void keepForRereading() throws IOException {
        for (TextFile text : texts) {
            text.keepForRereading();
        }
    }

    @Override
    public RowReader open() throws IOException {
        Reader reader = new Reader();
        try {
            for (TextFile text : texts) {
                reader.files.add(new LineReader(text.utf8(), 1));
            }
        } catch (IOException | RuntimeException e) {
            reader.close();
            throw e;
        }
        return reader;
    }

    private final class Reader implements RowReader {
        private final List<LineReader> files = new ArrayList<>();

        @Override
        public Map<String, String> warnings() {
            return doubts;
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
                            + texts.get(i).name() + " has " + files.get(i).countLines()
                            + ". Each needs one line for every row; look for a stray or missing line break."
                            + TextDoubts.asHints(doubts));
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
            return texts.get(0).size();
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
            String prediction = LineRows.text(blocks[0], index);
            String[] references = new String[blocks.length - 1];
            for (int i = 0; i < references.length; i++) {
                references[i] = LineRows.text(blocks[i + 1], index);
            }
            return references.length == 0
                    ? new RawRow(ALONE, prediction)
                    : new RawRow(WITH_REFERENCES, prediction, List.of(references));
        }
    }
}

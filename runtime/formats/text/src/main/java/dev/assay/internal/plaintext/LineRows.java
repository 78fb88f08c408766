package dev.assay.internal.plaintext;

import dev.assay.Request.InputFormat;
import dev.assay.api.BadRowException;
import dev.assay.api.Message;
import dev.assay.api.Utf8Text;
import dev.assay.api.Whitespace;
import dev.assay.internal.lines.LineChunks;
import dev.assay.internal.lines.Lines;
import dev.assay.internal.textfile.TextFile;
import dev.assay.spi.format.Chunk;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.RowReader;
import dev.assay.spi.format.support.StrictReader;
import java.io.IOException;
import java.util.List;

/** One file with a text on each line: as it stands, after an id as Kaldi has it, or before {@code (id)} as trn has it. */
public final class LineRows {
    private LineRows() {}

    /** {@code resembles} is the format that plain lines look like. */
    public static RowReader open(TextFile file, InputFormat format, String field, InputFormat resembles)
            throws IOException {
        boolean plain = format == InputFormat.TEXT;
        List<String> names = plain ? List.of(field) : List.of("id", field);
        return new LineChunks(file.utf8(), 1, lines -> new Block(lines, format, names), plain ? resembles : null);
    }

    private static Utf8Text text(Lines block, int index) {
        Utf8Text line = Utf8Text.of(block.bytes, block.start(index), block.end(index));
        if (line == null) {
            throw new BadRowException(Message.of("not valid UTF-8. ", StrictReader.REMEDY));
        }
        // As sacreBLEU reads a file.
        return Whitespace.stripEnd(line);
    }

    private static final class Block implements Chunk {
        private final Lines lines;
        private final InputFormat format;
        private final List<String> names;
        private final int[] lineOfRow;
        private int size;

        Block(Lines lines, InputFormat format, List<String> names) {
            this.lines = lines;
            this.format = format;
            this.names = names;
            this.lineOfRow = new int[lines.size()];
            for (int line = 0; line < lines.size(); line++) {
                if (format == InputFormat.TEXT || !(lines.isBlank(line) || isComment(line))) {
                    lineOfRow[size++] = line;
                }
            }
        }

        @Override
        public int size() {
            return size;
        }

        @Override
        public String place(int index) {
            return lines.place(lineOfRow[index]);
        }

        @Override
        public RawRow row(int index) {
            Utf8Text text = text(lines, lineOfRow[index]);
            if (format == InputFormat.TEXT) {
                return new RawRow(names, text);
            }
            String line = text.toString();
            if (format == InputFormat.KALDI) {
                String id = firstWord(line);
                return new RawRow(names, id, line.strip().substring(id.length()).strip());
            }
            int open = line.lastIndexOf('(');
            // Some recognisers put a score after the id.
            String id = open < 0 || !line.endsWith(")") ? "" : firstWord(line.substring(open + 1, line.length() - 1));
            if (id.isEmpty()) {
                throw new BadRowException(Message.of(
                        "a trn line ends in its id, as in: some words (a-001). For plain lines, pass ",
                        Message.setting("input-format", "text"),
                        "."));
            }
            return new RawRow(names, id, line.substring(0, open).strip());
        }

        private boolean isComment(int line) {
            int start = lines.start(line);
            return format == InputFormat.TRN
                    && lines.end(line) > start + 1
                    && lines.bytes[start] == ';'
                    && lines.bytes[start + 1] == ';';
        }

        private static String firstWord(String text) {
            String stripped = text.strip();
            int end = 0;
            while (end < stripped.length() && !Character.isWhitespace(stripped.charAt(end))) {
                end++;
            }
            return stripped.substring(0, end);
        }
    }
}

package dev.assay.internal.plaintext;

import dev.assay.api.BadRowException;
import dev.assay.internal.bytes.StrictReader;
import dev.assay.internal.fields.ColumnNames;
import dev.assay.internal.lines.LineChunks;
import dev.assay.internal.lines.Lines;
import dev.assay.internal.rows.Blank;
import dev.assay.internal.rows.ByteSource;
import dev.assay.internal.rows.Chunk;
import dev.assay.internal.rows.RawRow;
import dev.assay.internal.rows.ReadOptions;
import dev.assay.internal.rows.RowReader;
import dev.assay.internal.rows.RowSource;
import dev.assay.internal.rows.TextFormat;
import dev.assay.internal.rows.Utf8;
import dev.assay.internal.textfile.TextFile;
import java.io.IOException;
import java.util.List;

/** One file with a text on each line: as it stands, after an id as Kaldi has it, or before {@code (id)} as trn has it. */
public record LineRows(ByteSource source, ReadOptions options, TextFormat format, String field) implements RowSource {
    @Override
    public String name() {
        return source.name();
    }

    @Override
    public void keepForRereading() throws IOException {
        source.keepForRereading();
    }

    @Override
    public RowReader open() throws IOException {
        List<String> names = format == TextFormat.TEXT ? List.of(field) : List.of(ColumnNames.ID, field);
        return new LineChunks(new TextFile(source, options).utf8(), 1, lines -> new Block(lines, format, names));
    }

    static String text(Lines block, int index) {
        String line = Utf8.decode(block.bytes, block.start(index), block.end(index));
        if (line == null) {
            throw new BadRowException("not valid UTF-8. " + StrictReader.REMEDY);
        }
        // As sacreBLEU reads a file.
        return Blank.stripEnd(line);
    }

    private static final class Block implements Chunk {
        private final Lines lines;
        private final TextFormat format;
        private final List<String> names;
        private final int[] lineOfRow;
        private int size;

        Block(Lines lines, TextFormat format, List<String> names) {
            this.lines = lines;
            this.format = format;
            this.names = names;
            this.lineOfRow = new int[lines.size()];
            for (int line = 0; line < lines.size(); line++) {
                if (format == TextFormat.TEXT || !(lines.isBlank(line) || isComment(line))) {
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
            String line = text(lines, lineOfRow[index]);
            if (format == TextFormat.TEXT) {
                return new RawRow(names, line);
            }
            if (format == TextFormat.KALDI) {
                String id = firstWord(line);
                return new RawRow(names, id, line.strip().substring(id.length()).strip());
            }
            int open = line.lastIndexOf('(');
            // Some recognisers put a score after the id.
            String id = open < 0 || !line.endsWith(")") ? "" : firstWord(line.substring(open + 1, line.length() - 1));
            if (id.isEmpty()) {
                throw new BadRowException(
                        "a trn line ends in its id, as in: some words (a-001). For plain lines, pass --input-format text.");
            }
            return new RawRow(names, id, line.substring(0, open).strip());
        }

        private boolean isComment(int line) {
            int start = lines.start(line);
            return format == TextFormat.TRN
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

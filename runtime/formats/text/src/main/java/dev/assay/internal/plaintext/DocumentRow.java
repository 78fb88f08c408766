package dev.assay.internal.plaintext;

import dev.assay.internal.bytes.StrictReader;
import dev.assay.internal.fields.ColumnNames;
import dev.assay.internal.records.RecordReader;
import dev.assay.internal.records.Records;
import dev.assay.internal.rows.Blank;
import dev.assay.internal.rows.ByteSource;
import dev.assay.internal.rows.Limits;
import dev.assay.internal.rows.ReadOptions;
import dev.assay.internal.rows.RowReader;
import dev.assay.internal.rows.RowSource;
import dev.assay.internal.textfile.TextFile;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A whole file as one text.
 *
 * @param withId whether the file's name, without its folders and extension, is the row's id
 */
public record DocumentRow(ByteSource source, ReadOptions options, String field, boolean withId) implements RowSource {
    @Override
    public String name() {
        return source.name();
    }

    @Override
    public void keepForRereading() throws IOException {
        source.keepForRereading();
    }

    @Override
    public RowReader open() {
        return new RecordReader(new Records() {
            private boolean done;

            @Override
            public @Nullable Entry next() throws IOException {
                if (done) {
                    return null;
                }
                done = true;
                String text = read();
                return withId
                        ? new Entry(
                                List.of(ColumnNames.ID, field),
                                Arrays.asList(idOf(source), text),
                                1,
                                text.length(),
                                null)
                        : new Entry(List.of(field), Arrays.asList(text), 1, text.length(), null);
            }

            @Override
            public String place(long number) {
                return name();
            }

            @Override
            public long position() {
                return done ? 1 : 0;
            }

            @Override
            public long size() {
                return 1;
            }

            @Override
            public void close() {}
        });
    }

    private String read() throws IOException {
        StringBuilder text = new StringBuilder();
        char[] buffer = new char[8192];
        try (StrictReader reader = new TextFile(source, options).reader()) {
            for (int count = reader.read(buffer); count >= 0; count = reader.read(buffer)) {
                text.append(buffer, 0, count);
                if (reader.position() > Limits.ROW_BYTES) {
                    throw Limits.rowTooLong(name(), "Split the document.");
                }
            }
        }
        return Blank.stripEnd(text.toString().replace("\r\n", "\n"));
    }

    public static String idOf(ByteSource source) {
        String path = source.name();
        String file = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
        int dot = file.toLowerCase(Locale.ROOT).lastIndexOf("." + TextFile.extension(file));
        return dot > 0 ? file.substring(0, dot) : file;
    }
}

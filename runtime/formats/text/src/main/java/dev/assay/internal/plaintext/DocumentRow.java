package dev.assay.internal.plaintext;

import dev.assay.api.Whitespace;
import dev.assay.internal.textfile.TextFile;
import dev.assay.spi.format.support.FileNames;
import dev.assay.spi.format.support.Limits;
import dev.assay.spi.format.support.Records;
import dev.assay.spi.format.support.StrictReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A whole file as one text. */
public final class DocumentRow implements Records {
    private final TextFile file;
    private final String field;
    private final boolean withId;
    private boolean done;

    /** {@code withId} makes the file's name, without its folders and extension, the row's id. */
    public DocumentRow(TextFile file, String field, boolean withId) {
        this.file = file;
        this.field = field;
        this.withId = withId;
    }

    @Override
    public @Nullable Entry next() throws IOException {
        if (done) {
            return null;
        }
        done = true;
        String text = read();
        return withId
                ? new Entry(
                        List.of("id", field), Arrays.asList(FileNames.stem(file.name()), text), 1, text.length(), null)
                : new Entry(List.of(field), Arrays.asList(text), 1, text.length(), null);
    }

    @Override
    public String place(long number) {
        return file.name();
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

    private String read() throws IOException {
        StringBuilder text = new StringBuilder();
        char[] buffer = new char[8192];
        try (StrictReader reader = file.reader()) {
            for (int count = reader.read(buffer); count >= 0; count = reader.read(buffer)) {
                text.append(buffer, 0, count);
                if (reader.position() > Limits.ROW_BYTES) {
                    throw Limits.rowTooLong(file.name(), "Split the document.");
                }
            }
        }
        return Whitespace.stripEnd(text.toString().replace("\r\n", "\n"));
    }
}

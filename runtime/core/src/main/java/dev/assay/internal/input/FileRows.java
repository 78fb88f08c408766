package dev.assay.internal.input;

import dev.assay.Request.InputFormat;
import dev.assay.api.Message;
import dev.assay.internal.rows.RowSource;
import dev.assay.spi.format.ByteSource;
import dev.assay.spi.format.Chunk;
import dev.assay.spi.format.ReadOptions;
import dev.assay.spi.format.RowReader;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows of several files, one after another. Only one is open at a time. The first that is not empty decides whether
 * they are all tables or all plain text.
 *
 * @param filtersApart whether the request tells the filters of an lm-evaluation-harness log apart
 */
record FileRows(List<ByteSource> files, ReadOptions options, boolean filtersApart) implements RowSource {
    private static final int STEPS_IN_A_FILE = 1000;

    @Override
    public String name() {
        String first = files.get(0).name();
        return files.size() == 1 ? first : first + " and " + (files.size() - 1) + " more";
    }

    @Override
    public void keepForRereading() throws IOException {
        for (ByteSource file : files) {
            file.keepForRereading();
        }
    }

    @Override
    public RowReader open() throws IOException {
        return files.size() == 1 ? open(files.get(0), options) : new Reader();
    }

    private RowReader open(ByteSource file, ReadOptions how) throws IOException {
        RowReader reader = Formats.open(file, how);
        return filtersApart || reader.lineFormat() != null ? reader : new HarnessFilters(reader, file.name());
    }

    private final class Reader implements RowReader {
        private final Map<String, Message> warnings = new HashMap<>();
        private ReadOptions how = options;
        private boolean decided;
        private @Nullable InputFormat lineFormat;
        private @Nullable RowReader current;
        private int done;

        @Override
        public @Nullable Chunk next(int maxRows) throws IOException {
            for (; done < files.size(); done++) {
                RowReader reader = current == null ? start(files.get(done)) : current;
                Chunk chunk = reader.next(maxRows);
                if (chunk != null) {
                    return chunk;
                }
                reader.warnings().forEach(warnings::putIfAbsent);
                close();
            }
            return null;
        }

        private RowReader start(ByteSource file) throws IOException {
            RowReader reader = open(file, how);
            current = reader;
            // Spark writes an empty file for a part without rows.
            if (!decided && file.size() != 0) {
                decided = true;
                lineFormat = reader.lineFormat();
                how = lineFormat == null ? how.asTable(how.known()) : how.as(InputFormat.TEXT);
            }
            return reader;
        }

        @Override
        public @Nullable InputFormat lineFormat() {
            return lineFormat;
        }

        @Override
        public long position() {
            RowReader reader = current;
            long within =
                    reader == null || reader.size() <= 0 ? 0 : reader.position() * STEPS_IN_A_FILE / reader.size();
            return (long) done * STEPS_IN_A_FILE + within;
        }

        @Override
        public long size() {
            return (long) files.size() * STEPS_IN_A_FILE;
        }

        @Override
        public Map<String, Message> warnings() {
            return warnings;
        }

        @Override
        public void close() throws IOException {
            RowReader reader = current;
            current = null;
            if (reader != null) {
                reader.close();
            }
        }
    }
}

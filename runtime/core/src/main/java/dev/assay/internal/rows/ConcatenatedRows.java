package dev.assay.internal.rows;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of several sources, one after another. Only one is open at a time. */
public record ConcatenatedRows(List<RowSource> parts) implements RowSource {
    private static final int STEPS_IN_A_PART = 1000;

    public static RowSource of(List<RowSource> parts) {
        return parts.size() == 1 ? parts.get(0) : new ConcatenatedRows(parts);
    }

    @Override
    public String name() {
        return nameOf(parts.get(0).name(), parts.size());
    }

    public static String nameOf(String first, int count) {
        return count == 1 ? first : first + " and " + (count - 1) + " more";
    }

    @Override
    public void keepForRereading() throws IOException {
        for (RowSource part : parts) {
            part.keepForRereading();
        }
    }

    @Override
    public RowReader open() {
        return new RowReader() {
            private final Map<String, String> warnings = new HashMap<>();
            private @Nullable RowReader current;
            private int done;

            @Override
            public @Nullable Chunk next(int maxRows) throws IOException {
                for (; done < parts.size(); done++) {
                    RowReader reader = current == null ? parts.get(done).open() : current;
                    current = reader;
                    Chunk chunk = reader.next(maxRows);
                    if (chunk != null) {
                        return chunk;
                    }
                    reader.warnings().forEach(warnings::putIfAbsent);
                    close();
                }
                return null;
            }

            @Override
            public long position() {
                RowReader reader = current;
                long within =
                        reader == null || reader.size() <= 0 ? 0 : reader.position() * STEPS_IN_A_PART / reader.size();
                return (long) done * STEPS_IN_A_PART + within;
            }

            @Override
            public long size() {
                return (long) parts.size() * STEPS_IN_A_PART;
            }

            @Override
            public Map<String, String> warnings() {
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
        };
    }
}

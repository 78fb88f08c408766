package dev.assay.internal.tablefile;

import dev.assay.api.BadRowException;
import dev.assay.internal.rows.Chunk;
import dev.assay.internal.rows.ForwardingReader;
import dev.assay.internal.rows.RawRow;
import dev.assay.internal.rows.ReadOptions;
import dev.assay.internal.rows.RowReader;
import dev.assay.internal.textfile.TextFile;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** lm-evaluation-harness logs each example once for every filter. This warns where several filters are pooled. */
final class HarnessFilters extends ForwardingReader {
    private static final String FILTER = "filter";

    private final String name;
    private @Nullable Object first;
    private @Nullable Object other;

    private HarnessFilters(RowReader reader, String name) {
        super(reader);
        this.name = name;
    }

    static RowReader watch(RowReader reader, TextFile text, ReadOptions options) {
        boolean pooled = !options.by().contains(FILTER) && text.start().contains("\"filtered_resps\"");
        return pooled ? new HarnessFilters(reader, text.name()) : reader;
    }

    @Override
    public @Nullable Chunk next(int maxRows) throws IOException {
        Chunk chunk = inner.next(maxRows);
        // A filter's rows come together, so a chunk's ends show nearly all that there are.
        if (chunk != null && other == null) {
            look(chunk, 0);
            look(chunk, Math.min(1, chunk.size() - 1));
            look(chunk, chunk.size() - 1);
        }
        return chunk;
    }

    private void look(Chunk chunk, int index) {
        try {
            RawRow row = chunk.row(index);
            int column = row.names().indexOf(FILTER);
            Object filter = column < 0 ? null : row.value(column);
            first = first == null ? filter : first;
            if (filter != null && !String.valueOf(filter).equals(String.valueOf(first))) {
                other = filter;
            }
        } catch (BadRowException e) {
            // The run reports this row, or skips it.
        }
    }

    @Override
    public Map<String, String> warnings() {
        return other == null
                ? Map.of()
                : Map.of(
                        "filters-pooled",
                        name + " has a row for each filter, such as " + first + " and " + other
                                + ", and the score pools them. For the harness's own figures, pass --by filter.");
    }
}

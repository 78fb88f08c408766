package dev.assay.internal.input;

import dev.assay.InputException;
import dev.assay.api.Message;
import dev.assay.internal.rows.ForwardingReader;
import dev.assay.spi.format.Chunk;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.RowReader;
import dev.assay.spi.format.support.ParsedRow;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Refuses an lm-evaluation-harness log with several filters. It has each question once for every filter, so a mean would mix them. */
final class HarnessFilters extends ForwardingReader {
    static final String FILTER = "filter";
    static final String MARK = "filtered_resps";

    private final String name;
    private boolean mayBeLog = true;
    private @Nullable String first;

    HarnessFilters(RowReader reader, String name) {
        super(reader);
        this.name = name;
    }

    @Override
    public @Nullable Chunk next(int maxRows) throws IOException {
        Chunk chunk = inner.next(maxRows);
        // A filter's rows come together, or the filters take turns, so these rows show a second one.
        if (chunk != null && mayBeLog) {
            look(chunk, 0);
        }
        if (chunk != null && mayBeLog) {
            look(chunk, Math.min(1, chunk.size() - 1));
            look(chunk, chunk.size() - 1);
        }
        return chunk;
    }

    private void look(Chunk chunk, int index) {
        RawRow row = ParsedRow.of(chunk, index).raw();
        if (row == null) {
            return;
        }
        mayBeLog = row.names().contains(MARK) && row.names().contains(FILTER);
        if (mayBeLog) {
            String filter = String.valueOf(row.value(row.names().indexOf(FILTER)));
            String earlier = first == null ? filter : first;
            first = earlier;
            if (!filter.equals(earlier)) {
                throw new InputException(Message.of(
                        name + " has a row for each filter, such as " + earlier + " and " + filter
                                + ". Choose one with ",
                        Message.setting("where", FILTER, earlier),
                        ", or score each with ",
                        Message.setting("by", FILTER),
                        "."));
            }
        }
    }
}

package dev.assay.internal.run;

import dev.assay.InputException;
import dev.assay.Request;
import dev.assay.api.BadRowException;
import dev.assay.api.Field;
import dev.assay.api.Message;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.fields.ColumnFinder;
import dev.assay.internal.fields.MatchedRow;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.sums.RowLayout;
import dev.assay.spi.format.Chunk;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses a chunk's rows and checks the fields that the metrics require. Each thread needs its own. */
final class BatchParser {
    private final Settings settings;
    private final int systems;
    private final boolean clustersById;
    private final List<Field<?>> required = new ArrayList<>();
    private final ColumnFinder columns;

    BatchParser(RowLayout layout, Settings settings, ColumnFinder columns) {
        this.settings = settings;
        this.systems = layout.systems();
        this.columns = columns;
        this.clustersById = !settings.ignoresIds() || layout.hasSamples();
        for (OpenMetric metric : layout.metrics()) {
            for (Field<?> field : metric.descriptor().requiredFields()) {
                if (!required.contains(field)) {
                    required.add(field);
                }
            }
        }
    }

    ParsedBatch parse(Chunk chunk, long firstRow) {
        ParsedBatch batch = new ParsedBatch(chunk, firstRow, systems, settings.skipBadRows());
        for (int index = 0; index * systems < chunk.size() && batch.failure == null; index++) {
            add(chunk, index, firstRow + index, batch);
        }
        return batch;
    }

    /** Every system's version is tried, so that a lost row is held against all that lost it. */
    private void add(Chunk chunk, int index, long number, ParsedBatch batch) {
        int start = batch.rows.size();
        Labels labels = null;
        for (int system = 0; system < systems && batch.failure == null; system++) {
            BoundRow row = null;
            try {
                row = new BoundRow(chunk.row(index * systems + system), columns, number, settings.extraction());
                if (isLeftOut(row, system, labels, batch)) {
                    continue;
                }
                row = settings.unanswered() == Request.Unanswered.BLANK ? row.withNullAsBlank() : row;
                row.requireChosen();
                for (int i = 0; i < required.size(); i++) {
                    row.check(required.get(i));
                }
                if (system == 0) {
                    labels = Labels.of(row, settings, clustersById);
                } else if (labels != null) {
                    labels = labels.keeping(row, settings);
                }
                batch.rows.add(row);
            } catch (BadRowException e) {
                batch.reject(number, system, labels != null ? labels.groups() : groupsIfReadable(row), e);
            }
        }
        if (labels != null && batch.rows.size() == start + systems) {
            batch.labels.add(labels);
        } else {
            batch.rows.subList(start, batch.rows.size()).clear();
        }
    }

    /** Skips or refuses a row that a source lacks, unless it is to be scored as a blank. */
    private boolean isLeftOut(BoundRow row, int system, @Nullable Labels labels, ParsedBatch batch) {
        if (!(row.raw() instanceof MatchedRow matched) || matched.missingFrom() == null) {
            return false;
        }
        boolean unpaired = matched.references().isEmpty();
        if (!unpaired && settings.unanswered() == Request.Unanswered.BLANK) {
            return false;
        }
        String lack = batch.place(row.number(), system) + ": " + matched.missingFrom() + " has no "
                + (unpaired ? "row" : "prediction") + " with the id " + row.id() + ".";
        List<String> groups = labels != null ? labels.groups() : groupsIfReadable(row);
        if (unpaired) {
            batch.skip(
                    row.number(),
                    system,
                    groups,
                    ParsedBatch.UNPAIRED,
                    Message.of("Rows that a system lacks were skipped. The first: " + lack));
        } else if (settings.unanswered() == Request.Unanswered.SKIP) {
            batch.skip(
                    row.number(),
                    system,
                    groups,
                    ParsedBatch.UNANSWERED,
                    Message.of("References without a prediction were left out. The first: " + lack));
        } else {
            batch.failure = new InputException(Message.of(
                    lack + " To count each question that was not answered as wrong, pass ",
                    Message.setting("unanswered", "blank"),
                    "; to score only the others, ",
                    Message.setting("unanswered", "skip"),
                    "."));
        }
        return true;
    }

    private List<String> groupsIfReadable(@Nullable BoundRow row) {
        try {
            return row == null ? List.of() : Labels.groups(row, settings);
        } catch (BadRowException e) {
            return List.of();
        }
    }
}

package dev.assay.internal.run;

import dev.assay.api.BadRowException;
import dev.assay.api.Field;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.fields.ColumnFinder;
import dev.assay.internal.rows.Chunk;
import dev.assay.internal.spec.OpenMetric;
import java.util.LinkedHashSet;
import java.util.Set;

/** Parses a chunk's rows and checks the fields that the metrics require. Each thread needs its own. */
final class BatchParser {
    private final Settings settings;
    private final int systems;
    private final Field<?>[] required;
    final ColumnFinder columns;

    BatchParser(Vector vector, Settings settings) {
        this.settings = settings;
        this.systems = vector.systems();
        this.columns = new ColumnFinder(settings.columns());
        Set<Field<?>> fields = new LinkedHashSet<>();
        for (OpenMetric metric : vector.metrics()) {
            fields.addAll(metric.descriptor().requiredFields());
        }
        this.required = fields.toArray(new Field<?>[0]);
    }

    ParsedBatch parse(Chunk chunk, long firstRow) {
        ParsedBatch batch = new ParsedBatch(chunk, firstRow, systems, settings.skipBadRows());
        for (int index = 0; index * systems < chunk.size() && batch.failure == null; index++) {
            int size = batch.size();
            int system = 0;
            try {
                for (; system < systems; system++) {
                    add(new BoundRow(chunk.row(index * systems + system), columns, firstRow + index), system, batch);
                }
            } catch (BadRowException e) {
                batch.remove(size, size + 1);
                batch.reject(firstRow + index, system, e);
            }
        }
        return batch;
    }

    private void add(BoundRow row, int system, ParsedBatch batch) {
        columns.requireChosen(row.raw());
        for (Field<?> field : required) {
            row.get(field);
        }
        if (system == 0 && settings.by() != null) {
            batch.groups.add(row.group(settings.by()));
        }
        batch.rows.add(row);
    }
}

package dev.assay.internal.run;

import dev.assay.api.BadRowException;
import dev.assay.api.Batch;
import dev.assay.api.Field;
import dev.assay.api.Preview;
import dev.assay.api.Row;
import dev.assay.internal.extract.Extraction;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.spi.format.Chunk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Shows a run's first rows to the metrics whose options depend on them. */
public final class FirstRows {
    private FirstRows() {}

    /** Returns the options that the rows call for, by metric key. A metric that suits them as it is has no entry. */
    public static Map<String, Map<String, String>> options(
            List<OpenMetric> metrics, @Nullable Chunk first, Extraction extraction, Workspace.Pool workspaces) {
        if (first == null) {
            return Map.of();
        }
        Map<String, Map<String, String>> byKey = new HashMap<>();
        Workspace workspace = workspaces.take();
        for (OpenMetric metric : metrics) {
            Optional<Preview> preview = metric.scorer().preview();
            if (preview.isPresent()) {
                Batch rows = new RowBatch(goodRows(metric, first, extraction, workspace), workspace.scratch);
                try {
                    MetricFault.guard(
                            metric, () -> byKey.put(metric.key(), preview.get().options(rows)));
                } catch (MetricFault fault) {
                    throw metric.installed().failure("on the first rows", fault.fault);
                }
            }
        }
        workspaces.giveBack(workspace);
        byKey.values().removeIf(Map::isEmpty);
        return byKey;
    }

    private static List<Row> goodRows(OpenMetric metric, Chunk first, Extraction extraction, Workspace workspace) {
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < first.size(); i++) {
            try {
                BoundRow row = new BoundRow(first.row(i), workspace.columns, i + 1, extraction);
                for (Field<?> field : metric.descriptor().requiredFields()) {
                    row.check(field);
                }
                rows.add(row);
            } catch (BadRowException e) {
                // The run itself reports this row, or skips it.
            }
        }
        return rows;
    }
}

package dev.assay.internal.report;

import dev.assay.internal.run.RowSink;
import dev.assay.internal.run.ScoredBatch;
import dev.assay.internal.run.Vector;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps each row's scores in memory, as the {@code per_row} array of an inline request. */
final class RowCollector implements RowSink {
    private final RowColumns columns;
    private final List<Map<String, Object>> rows = new ArrayList<>();

    RowCollector(Vector vector) {
        this.columns = new RowColumns(vector);
    }

    List<Map<String, Object>> rows() {
        return rows;
    }

    @Override
    public Step stage(ScoredBatch batch) {
        double[] figures = columns.figures(batch);
        List<Map<String, Object>> staged = new ArrayList<>();
        for (int i = 0; i < batch.size(); i++) {
            Map<String, Object> row = new LinkedHashMap<>();
            row.put("row", batch.row(i, 0).number());
            Object id = batch.row(i, 0).id();
            if (id != null) {
                row.put("id", id);
            }
            for (int column = 0; column < columns.names.size(); column++) {
                row.put(columns.names.get(column), figures[i * columns.names.size() + column]);
            }
            staged.add(row);
        }
        return () -> rows.addAll(staged);
    }
}

package dev.assay.internal.report;

import dev.assay.internal.run.Calculator;
import dev.assay.internal.run.ScoredBatch;
import dev.assay.internal.run.Vector;
import dev.assay.internal.spec.OpenMetric;
import java.util.ArrayList;
import java.util.List;

/** The score columns of per-row output. */
final class RowColumns {
    final List<String> names = new ArrayList<>();

    private final Vector vector;

    RowColumns(Vector vector) {
        this.vector = vector;
        for (OpenMetric metric : vector.metrics()) {
            names.addAll(metric.figureNames());
        }
    }

    /** Returns the figures of a batch, one row after another. */
    double[] figures(ScoredBatch batch) {
        double[] figures = new double[batch.size() * names.size()];
        int column = 0;
        for (int m = 0; m < vector.metrics().size(); m++) {
            Calculator calculator = new Calculator(vector.metrics().get(m));
            int values = vector.metrics().get(m).layout().valueNames().size();
            for (int row = 0; row < batch.size(); row++) {
                int start = row * names.size() + column;
                figures[start] = batch.score(row, 0, m, calculator);
                for (int value = 0; value < values; value++) {
                    figures[start + 1 + value] = calculator.lastValue(value);
                }
            }
            column += 1 + values;
        }
        return figures;
    }
}

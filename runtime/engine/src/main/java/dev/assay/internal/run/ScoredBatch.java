package dev.assay.internal.run;

import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.sums.Subtotal;
import dev.assay.internal.sums.Warnings;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A batch's rows with their statistics. Its rows may be read only on the thread that scored them. */
public final class ScoredBatch {
    private final Vector vector;
    private final ParsedBatch batch;
    private final double[] statistics;
    final Warnings warnings;
    final Map<String, String> aliasesUsed;

    ScoredBatch(
            Vector vector, ParsedBatch batch, double[] statistics, Warnings warnings, Map<String, String> aliasesUsed) {
        this.vector = vector;
        this.batch = batch;
        this.statistics = statistics;
        this.warnings = warnings;
        this.aliasesUsed = aliasesUsed;
    }

    public int size() {
        return batch.size();
    }

    public BoundRow row(int index, int system) {
        return batch.rows.get(index * vector.systems() + system);
    }

    /** Returns a row's value of the field that is grouped by, if one is. */
    public @Nullable String group(int index) {
        return batch.groups.isEmpty() ? null : batch.groups.get(index);
    }

    /** Returns a row's score, which is NaN if it is undefined. The calculator, which is the metric's, keeps the values. */
    public double score(int index, int system, int metric, Calculator calculator) {
        return calculator.ofRow(statistics, index * vector.width() + vector.offset(system, metric));
    }

    int skipped() {
        return batch.skipped.size();
    }

    void addTo(Subtotal subtotal, int index) {
        subtotal.add(row(index, 0).number(), statistics, index * vector.width());
    }
}

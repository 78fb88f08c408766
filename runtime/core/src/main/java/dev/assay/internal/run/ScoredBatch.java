package dev.assay.internal.run;

import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.sums.Calculator;
import dev.assay.internal.sums.RowLayout;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A batch's rows with their statistics. Its rows may be read only on the thread that scored them. */
public final class ScoredBatch {
    final ParsedBatch parsed;
    final Measurements measured;

    /** The thread goes on adding to this. */
    final Map<String, String> aliasesUsed;

    private final RowLayout layout;

    ScoredBatch(RowLayout layout, ParsedBatch parsed, Measurements measured, Map<String, String> aliasesUsed) {
        this.layout = layout;
        this.parsed = parsed;
        this.measured = measured;
        this.aliasesUsed = aliasesUsed;
    }

    public int size() {
        return parsed.size();
    }

    public BoundRow row(int index, int system) {
        return parsed.rows.get(index * layout.systems() + system);
    }

    /** Returns a row's score, which is NaN if it is undefined. The calculator, which is the metric's, keeps the values. */
    public double score(int index, int system, int metric, Calculator calculator) {
        return calculator.ofRow(measured.statistics, index * layout.width() + layout.offset(system, metric));
    }

    /** Returns the texts that a metric gave a row, by name. */
    public Map<String, String> texts(int index, int system, int metric) {
        return measured.texts(row(index, system), metric);
    }

    public List<String> groups(int index) {
        return parsed.labels.get(index).groups();
    }

    public long cluster(int index) {
        return parsed.labels.get(index).cluster();
    }

    /** Returns the label that a person gave a row, or NaN. */
    public double human(int index) {
        return parsed.labels.get(index).human();
    }

    /** Returns the values that a row's output copies from the input. */
    public List<@Nullable Object> kept(int index, int system) {
        return parsed.labels.get(index).keptOf(system, layout.systems());
    }
}

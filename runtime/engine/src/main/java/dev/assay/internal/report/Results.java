package dev.assay.internal.report;

import dev.assay.internal.run.Calculator;
import dev.assay.internal.run.Vector;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.stats.Bootstrap;
import dev.assay.internal.stats.Range;
import dev.assay.internal.sums.Subtotal;
import dev.assay.internal.sums.Warnings;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Asks each metric for the score of a subtotal, and warns of what JSON will show as null. */
public final class Results {
    /** Below this, a percentile interval covers the truth clearly less often than it claims. */
    private static final int FEW_ROWS = 30;

    private final Vector vector;
    private final Warnings warnings;

    public Results(Vector vector, Warnings warnings) {
        this.vector = vector;
        this.warnings = warnings;
    }

    /** Resamples a subtotal, if it kept a sample. */
    public @Nullable Bootstrap bootstrap(Subtotal subtotal) {
        List<double[]> units = subtotal.units();
        if (!units.isEmpty() && subtotal.rows() < FEW_ROWS) {
            warnings.addGeneral(
                    "few-rows", "An interval rests on fewer than " + FEW_ROWS + " rows, so it is probably too narrow.");
        }
        return units.isEmpty() ? null : new Bootstrap(vector, units);
    }

    public Map<String, MetricResult> of(Subtotal subtotal, @Nullable Bootstrap bootstrap, int system, boolean corpus) {
        double[] sums = subtotal.sums();
        Map<String, MetricResult> results = new LinkedHashMap<>();
        for (int m = 0; m < vector.metrics().size(); m++) {
            OpenMetric metric = vector.metrics().get(m);
            Calculator calculator = new Calculator(metric);
            if (corpus) {
                calculator.warnInto(warnings);
            }
            double score = checked(calculator.ofSums(sums, vector.offset(system, m)), metric.key(), corpus);
            Map<String, Double> values = new LinkedHashMap<>();
            for (String name : metric.layout().valueNames()) {
                values.put(name, checked(calculator.lastValue(values.size()), metric.key() + "." + name, corpus));
            }
            Optional<Range> interval =
                    bootstrap == null ? Optional.empty() : Optional.of(bootstrap.interval(system, m));
            results.put(
                    metric.key(),
                    new MetricResult(
                            metric.signature(),
                            metric.descriptor(),
                            score,
                            Collections.unmodifiableMap(values),
                            interval));
        }
        return Collections.unmodifiableMap(results);
    }

    private double checked(double figure, String name, boolean corpus) {
        if (!Double.isFinite(figure)) {
            warnings.addGeneral(
                    "not-finite",
                    name + (corpus ? "" : " of a group")
                            + (Double.isNaN(figure) ? " is undefined on these rows" : " is infinite")
                            + ", so JSON shows it as null.");
        }
        return figure;
    }
}

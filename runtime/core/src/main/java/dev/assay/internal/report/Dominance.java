package dev.assay.internal.report;

import dev.assay.api.Descriptor;
import dev.assay.internal.rows.Counted;
import dev.assay.internal.sums.Calculator;
import dev.assay.internal.sums.LargestRows;
import dev.assay.internal.sums.RowLayout;
import dev.assay.internal.sums.Warnings;
import dev.assay.internal.tally.Tally;
import dev.assay.spi.render.Figures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** Warns where a few rows decide a score. Such a score is right, but says little about the other rows. */
public final class Dominance {
    private static final int MOST_SENTENCES = 3;

    private final Descriptor scale;
    private final Calculator calculator;
    private final int offset;

    /** Where the metric starts within one system's statistics, which are all that a candidate has. */
    private final int start;

    private final double rows;
    private final double[] rest;
    private final SortedMap<Long, double[]> candidates;

    private Dominance(RowLayout layout, Tally tally, double[] sums, int system, int metric) {
        scale = layout.metrics().get(metric).descriptor();
        calculator = new Calculator(layout.metrics().get(metric));
        offset = layout.offset(system, metric);
        rows = sums[layout.countOffset(system, metric)];
        rest = Arrays.copyOfRange(sums, offset, layout.countOffset(system, metric) + 1);
        start = layout.offset(0, metric);
        candidates = tally.largest(system).rows(start, layout.countOffset(0, metric));
    }

    public static void warn(RowLayout layout, Tally tally, List<String> names, Warnings out) {
        double[] sums = tally.corpus().narrowSums();
        List<String> sentences = new ArrayList<>();
        Set<Long> named = new TreeSet<>();
        for (int system = 0; system < layout.systems(); system++) {
            for (int m = 0; m < layout.metrics().size() && sentences.size() < MOST_SENTENCES; m++) {
                Dominance search = new Dominance(layout, tally, sums, system, m);
                SortedMap<Long, double[]> found = search.find();
                if (!found.isEmpty()) {
                    double[] others = tally.corpus().sumsWithout(found.values(), layout.offset(system, 0));
                    double without = search.calculator.ofSums(others, search.offset);
                    sentences.add((names.isEmpty() ? "" : names.get(system) + ": ")
                            + layout.metrics().get(m).key() + " is "
                            + Figures.brief(search.calculator.ofSums(sums, search.offset)) + ", but "
                            + Figures.brief(without)
                            + " without " + Counted.rows(found.size()));
                    named.addAll(found.keySet());
                }
            }
        }
        for (long row : named) {
            out.add(
                    "dominant-rows",
                    "A few rows dominate a score, so its interval and tests say little (" + String.join("; ", sentences)
                            + "). Check those rows.",
                    row);
        }
    }

    /** Repeatedly leaves out the row that moves the score most. Returns those rows if together they move it far. */
    private SortedMap<Long, double[]> find() {
        // The fewer the rows, the further any one of them moves a score.
        double large = Double.isFinite(scale.max()) ? Math.max(0.1, 2 / rows) : Math.max(0.25, 5 / rows);
        double whole = calculator.ofSums(rest, 0);
        double score = whole;
        SortedMap<Long, double[]> found = new TreeMap<>();
        while (found.size() < LargestRows.KEPT && 2 * (found.size() + 1) < rows && !candidates.isEmpty()) {
            long row = mostMoving(score);
            double[] values = Objects.requireNonNull(candidates.remove(row));
            double next = without(values);
            boolean amongFew = found.size() + 1 <= rows / 20;
            if (!(distance(score, next) > (amongFew ? large / 4 : large))) {
                break;
            }
            found.put(row, values);
            Arrays.setAll(rest, i -> rest[i] - values[start + i]);
            score = next;
        }
        return distance(whole, score) > large ? found : new TreeMap<>();
    }

    private long mostMoving(double score) {
        long most = candidates.firstKey();
        double furthest = 0;
        for (Map.Entry<Long, double[]> candidate : candidates.entrySet()) {
            double distance = distance(score, without(candidate.getValue()));
            if (distance > furthest) {
                furthest = distance;
                most = candidate.getKey();
            }
        }
        return most;
    }

    private double without(double[] values) {
        double[] sums = rest.clone();
        for (int i = 0; i < sums.length; i++) {
            sums[i] -= values[start + i];
        }
        return calculator.ofSums(sums, 0);
    }

    /** Returns a share of the scale or, on a scale without a top, of the smaller score. */
    private double distance(double one, double other) {
        return Math.abs(one - other)
                / (Double.isFinite(scale.max())
                        ? scale.max() - scale.min()
                        : Math.max(1, Math.min(Math.abs(one), Math.abs(other))));
    }
}

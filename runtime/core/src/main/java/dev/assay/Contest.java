package dev.assay;

import dev.assay.internal.results.Range;
import dev.assay.internal.rows.Counted;
import dev.assay.internal.spec.Host;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.stats.Intervals;
import dev.assay.internal.stats.Pair;
import dev.assay.internal.stats.Randomisation;
import dev.assay.internal.sums.RowLayout;
import dev.assay.internal.sums.Subtotal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Several systems on one subtotal, with the tests of some pairs of them. */
final class Contest {

    final Subtotal subtotal;
    private final RowLayout layout;
    final List<String> names;
    private final Host host;
    private final Intervals intervals;
    final List<Map<String, MetricResult>> results = new ArrayList<>();
    private List<Pair> pairs = List.of();

    /** By metric and pair. */
    private final double[][] pValues;

    private final double[][] adjusted;
    private final Range[][] ranges;

    /** By metric, how many tests the correction allowed for. */
    private final long[] corrected;

    Contest(Reporter reporter, Subtotal subtotal, List<String> names) {
        this.subtotal = subtotal;
        this.layout = reporter.layout;
        this.names = names;
        this.host = reporter.evaluation.host();
        this.intervals = reporter.intervals(subtotal);
        this.pValues = new double[layout.metrics().size()][];
        this.adjusted = new double[pValues.length][];
        this.ranges = new Range[pValues.length][];
        this.corrected = new long[pValues.length];
        for (int system = 0; system < names.size(); system++) {
            results.add(reporter.results(subtotal, intervals, system));
        }
    }

    Contest test(List<Pair> wanted) {
        pairs = wanted;
        Randomisation test = new Randomisation(layout, subtotal.sums(), intervals.units(), pairs, host);
        Arrays.setAll(pValues, test::pValues);
        Arrays.setAll(ranges, metric -> intervals.ofDifferences(pairs, metric));
        correctTogether(List.of(this));
        return this;
    }

    /** Applies Holm's correction across all the tests that some contests made of each metric. */
    static void correctTogether(List<Contest> contests) {
        for (int m = 0; !contests.isEmpty() && m < contests.get(0).pValues.length; m++) {
            int metric = m;
            double[] all = Randomisation.holm(contests.stream()
                    .flatMapToDouble(each -> Arrays.stream(each.pValues[metric]))
                    .toArray());
            long tests = Arrays.stream(all).filter(p -> !Double.isNaN(p)).count();
            int start = 0;
            for (Contest contest : contests) {
                contest.adjusted[m] = Arrays.copyOfRange(all, start, start + contest.pairs.size());
                contest.corrected[m] = tests;
                start += contest.pairs.size();
            }
        }
    }

    /** Returns the metrics on which not even the least p would be significant once corrected, each with the reason. */
    Map<String, String> untestable() {
        Map<String, String> reasons = new LinkedHashMap<>();
        for (int m = 0; m < corrected.length; m++) {
            int count = layout.countOffset(0, m);
            if (corrected[m] * Randomisation.leastP(intervals.units(), count) >= Difference.SIGNIFICANCE) {
                long units = intervals.units().stream()
                        .filter(unit -> unit[count] > 0)
                        .count();
                long rows = (long) subtotal.sums()[count];
                String key = layout.metrics().get(m).key();
                reasons.put(
                        key,
                        key + " rests on " + Counted.rows(rows)
                                + (units == rows
                                        ? ""
                                        : " in " + units + (units == 1 ? " cluster" : " clusters") + " of related rows")
                                + ", too few for p to fall below 0.05"
                                + (corrected[m] > 1 ? " once it is corrected for " + corrected[m] + " tests" : ""));
            }
        }
        return reasons;
    }

    MetricResult result(int system, int metric) {
        return Objects.requireNonNull(
                results.get(system).get(layout.metrics().get(metric).key()));
    }

    /** Returns, by metric, the outcome for the pair at an index of those that were tested. */
    Map<String, Difference> differences(int index) {
        Pair pair = pairs.get(index);
        Map<String, Difference> differences = new LinkedHashMap<>();
        for (int m = 0; m < pValues.length; m++) {
            OpenMetric metric = layout.metrics().get(m);
            differences.put(
                    metric.key(),
                    new Difference(
                            result(pair.baseline(), m).score(),
                            result(pair.system(), m).score(),
                            ranges[m][index],
                            pValues[m][index],
                            adjusted[m][index],
                            metric.descriptor().higherIsBetter()));
        }
        return Collections.unmodifiableMap(differences);
    }
}

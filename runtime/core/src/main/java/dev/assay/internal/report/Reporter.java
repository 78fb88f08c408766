package dev.assay.internal.report;

import dev.assay.api.Message;
import dev.assay.internal.gates.Gatekeeper;
import dev.assay.internal.gates.Gates;
import dev.assay.internal.results.GroupResult;
import dev.assay.internal.results.MetricResult;
import dev.assay.internal.results.Overview;
import dev.assay.internal.results.Page;
import dev.assay.internal.results.Range;
import dev.assay.internal.results.Summary;
import dev.assay.internal.results.Warning;
import dev.assay.internal.rows.BadInputException;
import dev.assay.internal.run.Evaluation;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.stats.Intervals;
import dev.assay.internal.sums.Calculator;
import dev.assay.internal.sums.RowLayout;
import dev.assay.internal.sums.Subtotal;
import dev.assay.internal.sums.Warnings;
import dev.assay.internal.tally.Tally;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What every kind of report does with a tally: it asks the metrics for scores, and gathers warnings and verdicts. */
public final class Reporter {
    /** Below this many units, an interval covers the truth clearly less often than it claims. */
    private static final int FEW_UNITS = 30;

    final Evaluation evaluation;
    final RowLayout layout;
    final Tally tally;
    final Gates gates;
    final Gatekeeper gatekeeper;
    private final Function<Message, String> wording;
    private final Warnings warnings = new Warnings();

    /** {@code wording} puts a message into the caller's terms. */
    public Reporter(Evaluation evaluation, Tally tally, Gates gates, Function<Message, String> wording) {
        Evaluation.requireRows(tally);
        this.evaluation = evaluation;
        this.layout = tally.widen(evaluation.layout());
        this.tally = tally;
        this.gates = gates;
        this.gatekeeper = new Gatekeeper(gates, layout, wording);
        this.wording = wording;
        warnings.add(tally.warnings(), 0);
        requireScores();
    }

    /** Refuses a run in which a metric could score no row. What an earlier release stored still gives its report. */
    private void requireScores() {
        double[] sums = tally.corpus().sums();
        for (int m = 0; m < layout.metrics().size() && tally.corpus().losses().tellsNoGold(); m++) {
            if (sums[layout.countOffset(0, m)] == 0) {
                Message message = Message.of(layout.metrics().get(m).key() + " could score no row"
                        + (layout.systems() > 1 ? " for all the systems" : "")
                        + ". Mend the cause, or leave the metric out.");
                for (Warning warning : warnings.list(Message::toString)) {
                    message = warning.rows().isEmpty()
                            ? message
                            : Message.of(message, " ", warnings.message(warning.code()));
                }
                throw new BadInputException(message);
            }
        }
    }

    /** Returns the report on one system. */
    public Summary summary(@Nullable List<Map<String, @Nullable Object>> perRow) {
        boolean wanted = evaluation.settings().intervals();
        Map<String, MetricResult> metrics = results(tally.corpus(), wanted ? intervals(tally.corpus()) : null, 0);
        gatekeeper.judge(new Gatekeeper.Subject(0, null, null), tally.corpus(), metrics);
        Map<String, GroupResult> groups = new LinkedHashMap<>();
        for (Map.Entry<String, Subtotal> each : tally.groups().entrySet()) {
            Subtotal group = each.getValue();
            Map<String, MetricResult> results =
                    group.rows() == 0 ? Map.of() : results(group, wanted ? intervals(group) : null, 0);
            gatekeeper.judge(new Gatekeeper.Subject(0, null, each.getKey()), group, results);
            if (group.rows() > 0) {
                groups.put(each.getKey(), new GroupResult(group.rows(), results));
            }
        }
        Overview overview = overview(List.of());
        Page page = evaluation.settings().page()
                ? Pages.of(
                        evaluation,
                        tally,
                        wanted ? metrics : results(tally.corpus(), new Intervals(layout, tally.corpus()), 0))
                : null;
        return new Summary(tally.name(), overview, metrics, Collections.unmodifiableMap(groups), perRow, page);
    }

    /** Comes last, once all that can warn or fail is done. {@code names} is empty if there is only one system. */
    Overview overview(List<String> names) {
        gatekeeper.warnOfUntestedGroups(warnings);
        Dominance.warn(layout.narrow(), tally, names, warnings);
        return new Overview(
                tally.corpus().rows(),
                tally.corpus().losses().skipped(),
                tally.shape().by().isEmpty() ? null : tally.shape().by(),
                tally.references(),
                Collections.unmodifiableMap(tally.aliasesUsed()),
                tally.shape().rules(),
                warnings.list(wording),
                gatekeeper.verdicts());
    }

    Intervals intervals(Subtotal subtotal) {
        Intervals intervals = new Intervals(layout, subtotal);
        if (intervals.units().size() < FEW_UNITS) {
            warnings.addGeneral(
                    "few-rows",
                    "An interval rests on fewer than " + FEW_UNITS
                            + (intervals.units().size() == subtotal.rows()
                                    ? " rows"
                                    : " clusters of rows that share "
                                            + (tally.shape().cluster().isEmpty()
                                                    ? "an id"
                                                    : "a \"" + tally.shape().cluster() + "\""))
                            + ", so it is probably too narrow.");
        }
        return intervals;
    }

    Map<String, MetricResult> results(Subtotal subtotal, @Nullable Intervals intervals, int system) {
        boolean corpus = subtotal.equals(tally.corpus());
        double[] sums = subtotal.sums();
        Map<String, MetricResult> results = new LinkedHashMap<>();
        for (int m = 0; m < layout.metrics().size(); m++) {
            OpenMetric metric = layout.metrics().get(m);
            Calculator calculator = new Calculator(metric);
            if (corpus) {
                calculator.warnInto(warnings);
            }
            double score = calculator.ofSums(sums, layout.offset(system, m));
            Optional<Range> interval = intervals == null ? Optional.empty() : Optional.of(intervals.of(system, m));
            MetricResult result =
                    new MetricResult(metric.signature(), metric.descriptor(), score, calculator.lastValues(), interval);
            warnIfNotFinite(score, metric.key(), corpus);
            for (Map.Entry<String, Double> value : result.values().entrySet()) {
                warnIfNotFinite(value.getValue(), metric.key() + "." + value.getKey(), corpus);
            }
            if (interval.isPresent()) {
                warnIfNotFinite(interval.get().high(), "The top of the interval of " + metric.key(), corpus);
            }
            results.put(metric.key(), result);
        }
        return Collections.unmodifiableMap(results);
    }

    private void warnIfNotFinite(double figure, String name, boolean corpus) {
        if (!Double.isFinite(figure)) {
            warnings.addGeneral(
                    "not-finite",
                    name + (corpus ? "" : " of a group")
                            + (Double.isNaN(figure) ? " is undefined on these rows" : " is infinite")
                            + ", so JSON shows it as null.");
        }
    }
}

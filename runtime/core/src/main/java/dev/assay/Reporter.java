package dev.assay;

import dev.assay.api.Message;
import dev.assay.internal.gates.Gates;
import dev.assay.internal.report.Dominance;
import dev.assay.internal.results.Range;
import dev.assay.internal.run.Evaluation;
import dev.assay.internal.run.QuestionCredits;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.spec.Rivals;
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
final class Reporter {
    /** Below this many units, an interval covers the truth clearly less often than it claims. */
    private static final int FEW_UNITS = 30;

    final Evaluation evaluation;
    final RowLayout layout;
    final Tally tally;
    final Gates gates;
    final Gatekeeper gatekeeper;

    /** The lines of per-row output, if the request asked for them in the report. */
    final @Nullable List<?> perRow;

    private final Function<Message, String> wording;
    private final Warnings warnings = new Warnings();

    /** {@code wording} puts a message into the caller's terms. */
    Reporter(
            Evaluation evaluation,
            Tally tally,
            Gates gates,
            @Nullable List<?> perRow,
            Function<Message, String> wording) {
        Evaluation.requireRows(tally);
        QuestionCredits.addTo(tally, evaluation);
        this.evaluation = evaluation;
        this.layout = tally.widen(evaluation.layout());
        this.tally = tally;
        this.gates = gates;
        this.perRow = perRow;
        this.gatekeeper = new Gatekeeper(gates, layout, wording);
        this.wording = wording;
        warnings.add(tally.warnings(), 0);
        requireScores();
    }

    /** Refuses a run in which a metric could score no row. A tally that an earlier release stored is exempt. */
    private void requireScores() {
        double[] sums = tally.corpus().sums();
        for (int m = 0; m < layout.metrics().size() && tally.corpus().losses().tellsNoGold(); m++) {
            if (sums[layout.countOffset(0, m)] == 0) {
                Message message = Message.of(layout.metrics().get(m).key() + " could score no row"
                        + (layout.systems() > 1 ? " for all the systems" : "")
                        + ". Mend the cause, or leave the metric out.");
                for (String code : warnings.codes()) {
                    message = warnings.count(code) == 0 ? message : Message.of(message, " ", warnings.message(code));
                }
                throw new InputException(message);
            }
        }
    }

    /** Comes last, once all else that can warn is done. {@code names} is empty if there is only one system. */
    List<Report.Warning> finishWarnings(List<String> names) {
        gatekeeper.warnOfUntestedGroups(warnings);
        // Where models are the systems, all read the same rows on purpose.
        if (layout.narrow().scorers(0).size() == 1) {
            tally.mixups().warn(tally.corpus().rows(), names, warnings);
            if (layout.systems() > 1 && layout.areAlike(tally.corpus().sums())) {
                Rivals.refuseModelsAsMetrics(layout.metrics());
            }
        }
        Dominance.warn(layout.narrow(), tally, names, warnings);
        return RunWarning.of(warnings, wording, names);
    }

    Intervals intervals(Subtotal subtotal) {
        Intervals intervals = new Intervals(layout, subtotal, evaluation.host());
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
        Warnings own = new Warnings();
        for (int m = 0; m < layout.metrics().size(); m++) {
            OpenMetric metric = layout.metric(system, m);
            Calculator calculator = new Calculator(metric);
            if (corpus) {
                calculator.warnInto(own);
            }
            double score = calculator.ofSums(sums, layout.offset(system, m));
            Optional<Range> interval = intervals == null ? Optional.empty() : Optional.of(intervals.of(system, m));
            MetricResult result =
                    new MetricResult(metric.signature(), metric.descriptor(), score, calculator.lastValues(), interval);
            warnIfNotFinite(score, metric.key(), corpus, own);
            for (Map.Entry<String, Double> value : result.values().entrySet()) {
                warnIfNotFinite(value.getValue(), metric.key() + "." + value.getKey(), corpus, own);
            }
            if (interval.isPresent()) {
                warnIfNotFinite(interval.get().high(), "The top of the interval of " + metric.key(), corpus, own);
            }
            results.put(metric.key(), result);
        }
        warnings.addOfSystem(own, system);
        return Collections.unmodifiableMap(results);
    }

    private static void warnIfNotFinite(double figure, String name, boolean corpus, Warnings out) {
        if (!Double.isFinite(figure)) {
            out.addGeneral(
                    "not-finite",
                    name + (corpus ? "" : " of a group")
                            + (Double.isNaN(figure) ? " is undefined on these rows" : " is infinite")
                            + ", so JSON shows it as null.");
        }
    }
}

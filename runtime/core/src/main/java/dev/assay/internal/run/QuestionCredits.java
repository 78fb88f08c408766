package dev.assay.internal.run;

import dev.assay.InputException;
import dev.assay.api.Cancellation;
import dev.assay.api.Message;
import dev.assay.internal.samples.Question;
import dev.assay.internal.samples.Reduction;
import dev.assay.internal.samples.SampledScorer;
import dev.assay.internal.samples.Samples;
import dev.assay.internal.sums.RowLayout;
import dev.assay.internal.sums.Subtotal;
import dev.assay.internal.sums.Warnings;
import dev.assay.internal.tally.Tally;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Adds each question's credit to a tally that has all the rows of its corpus. */
public final class QuestionCredits {
    private final Evaluation evaluation;
    private final RowLayout layout;
    private final Tally tally;

    /** By slot, for the metrics that score questions. */
    private final Map<Integer, ToDoubleFunction<Samples>> credits = new HashMap<>();

    private QuestionCredits(Evaluation evaluation, Tally tally) {
        this.evaluation = evaluation;
        this.layout = evaluation.layout();
        this.tally = tally;
    }

    /** It comes before anything reads the tally's sums, and no part can be added after it. */
    public static void addTo(Tally tally, Evaluation evaluation) {
        if (!tally.corpus().questions().isEmpty()) {
            QuestionCredits credits = new QuestionCredits(evaluation, tally);
            Cancellation.watch(evaluation.host()::check, () -> {
                credits.add(tally.corpus(), null);
                tally.groups().forEach((name, group) -> credits.add(group, name));
            });
        }
    }

    private void add(Subtotal subtotal, @Nullable String group) {
        Warnings warnings = new Warnings();
        for (Question question : subtotal.questions().drain()) {
            double[] change = new double[layout.width()];
            for (int m = 0; m < layout.metrics().size(); m++) {
                if (layout.metrics().get(m).scorer() instanceof SampledScorer scorer) {
                    if (hasEnough(question, m, scorer.reduction(), group, warnings)) {
                        credit(question, m, change, subtotal);
                    } else {
                        lose(question, m, change);
                    }
                }
            }
            subtotal.amend(question.firstRow(), question.cluster(), change);
        }
        // A row that the corpus has warned of must not count again for its group.
        if (group == null || tally.warnings().message(SampledScorer.TOO_FEW) == null) {
            tally.warnings().add(warnings, 0);
        }
    }

    /** A question that one system has too few samples of is lost for all, or it could not be paired. */
    private boolean hasEnough(
            Question question, int metric, Reduction reduction, @Nullable String group, Warnings out) {
        for (int system = 0; system < layout.systems(); system++) {
            Samples samples = question.bySlot().get(layout.slot(system, metric));
            if (samples.given() < reduction.k() && !evaluation.settings().skipBadRows()) {
                throw new InputException(Message.of(
                        tally.name() + ", row " + question.firstRow() + ": " + reduction + " needs " + reduction.k()
                                + " samples of each question, but the id " + question.id() + " has " + samples.given()
                                + (group == null ? "" : " in the group \"" + group + "\"")
                                + ". Draw more, lower K, or leave such questions out with ",
                        Message.setting("on-error", "skip"),
                        samples.given() > 1
                                ? "."
                                : Message.of(
                                        ". If another column names the question, pass ",
                                        Message.setting("column", "id", "NAME"),
                                        ".")));
            }
            if (samples.scored() < reduction.k()) {
                if (samples.scored() > 0) {
                    out.add(SampledScorer.TOO_FEW, SampledScorer.TOO_FEW_SCORED, question.firstRow());
                }
                return false;
            }
        }
        return true;
    }

    private void credit(Question question, int metric, double[] change, Subtotal subtotal) {
        for (int system = 0; system < layout.systems(); system++) {
            int slot = layout.slot(system, metric);
            int offset = layout.offset(system, metric);
            SampledScorer scorer = (SampledScorer) evaluation.scorer(system, metric);
            ToDoubleFunction<Samples> credit =
                    credits.computeIfAbsent(slot, unused -> scorer.credit(new RowBatch(List.of(), new HashMap<>())));
            try {
                MetricFault.guard(
                        layout.metrics().get(metric),
                        () -> change[offset + SampledScorer.CREDIT] =
                                credit.applyAsDouble(question.bySlot().get(slot)));
            } catch (MetricFault fault) {
                throw fault.metric
                        .installed()
                        .failure("to compare the answers of the id " + question.id(), fault.fault);
            }
            change[offset + SampledScorer.QUESTIONS] = 1;
            if (change[offset + SampledScorer.CREDIT] % 1 != 0) {
                subtotal.markGraded(slot);
            }
        }
    }

    /** Takes the question's rows back out of the metric's count, so that gates see them as lost. */
    private void lose(Question question, int metric, double[] change) {
        for (int system = 0; system < layout.systems(); system++) {
            Samples samples = question.bySlot().get(layout.slot(system, metric));
            change[layout.offset(system, metric) + SampledScorer.SAMPLES] = -samples.scored();
            change[layout.countOffset(system, metric)] = -samples.rows();
        }
    }
}

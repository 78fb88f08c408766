package dev.assay.internal.run;

import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.results.Range;
import dev.assay.internal.sums.Calculator;
import dev.assay.internal.sums.Category;
import dev.assay.internal.sums.Losses;
import dev.assay.internal.sums.RowLayout;
import dev.assay.internal.sums.Subtotal;
import dev.assay.internal.sums.Warnings;
import dev.assay.internal.tally.Mixups;
import dev.assay.internal.tally.Tally;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds each batch to a tally. */
final class TallySink implements RowSink {
    private static final BitSet NO_SLOTS = new BitSet();

    private final RowLayout layout;
    private final Settings settings;
    private final Tally tally;
    private final @Nullable QuestionSink questions;

    TallySink(RowLayout layout, Settings settings, Tally tally) {
        this.layout = layout;
        this.settings = settings;
        this.tally = tally;
        this.questions = layout.hasSamples() ? new QuestionSink(layout, tally) : null;
    }

    @Override
    public Step stage(ScoredBatch batch) {
        Warnings warnings = new Warnings();
        batch.measured.addWarnings(warnings);
        RowWarnings.add(batch.parsed, settings, warnings);
        Map<String, String> aliases = Map.copyOf(batch.aliasesUsed);
        BitSet[] graded = graded(batch);
        Mixups mixups = tally.mixups().lookAt(batch.parsed.rows, layout.systems());
        Step samples = questions == null ? null : questions.stage(batch);
        return () -> {
            if (samples != null) {
                samples.run();
            }
            for (int i = 0; i < batch.size(); i++) {
                add(batch, i, graded[i]);
            }
            for (ParsedBatch.Skip skip : batch.parsed.skipped.values()) {
                add(skip);
            }
            noteReferences(batch);
            tally.warnings().add(warnings, 0);
            tally.mixups().add(mixups);
            tally.noteAliases(aliases);
        };
    }

    private void add(ScoredBatch batch, int index, BitSet graded) {
        long row = batch.row(index, 0).number();
        for (int system = 0; system < layout.systems(); system++) {
            tally.largest(system)
                    .add(row, batch.measured.statistics, index * layout.width() + layout.offset(system, 0));
        }
        List<Category> categories = tally.admit(batch.measured.categories(index));
        Labels labels = batch.parsed.labels.get(index);
        double[] values = batch.measured.statistics;
        int from = index * layout.width();
        if (settings.resamples() && !labels.groups().isEmpty()) {
            // The samples of the corpus and of the groups all keep this one copy.
            values = Arrays.copyOfRange(values, from, from + layout.width());
            from = 0;
        }
        for (int i = -1; i < labels.groups().size(); i++) {
            Subtotal subtotal =
                    i < 0 ? tally.corpus() : tally.group(labels.groups().get(i));
            subtotal.add(row, labels.cluster(), values, from, categories);
            subtotal.markGraded(graded);
            if (!batch.measured.excuses.isEmpty()) {
                subtotal.losses().excuse(batch.measured.excuses.getOrDefault(row, NO_SLOTS));
            }
        }
    }

    private void add(ParsedBatch.Skip skip) {
        BitSet excuses = new BitSet();
        boolean onlyBaseline = layout.systems() > 1 && skip.systems().length() == 1;
        for (int m = 0; m < layout.metrics().size() && onlyBaseline; m++) {
            excuses.set(Losses.onlyBaseline(m));
        }
        List<Subtotal> subtotals = new ArrayList<>(List.of(tally.corpus()));
        skip.groups().forEach(name -> subtotals.add(tally.group(name)));
        for (Subtotal subtotal : subtotals) {
            if (skip.code().equals(ParsedBatch.UNANSWERED)) {
                subtotal.losses().leaveUnanswered(1);
            } else {
                subtotal.losses().skip(1);
            }
            subtotal.losses().excuse(excuses);
        }
    }

    private void noteReferences(ScoredBatch batch) {
        int least = Integer.MAX_VALUE;
        int most = 0;
        for (BoundRow row : batch.parsed.rows) {
            least = row.referencesRead() == 0 ? least : Math.min(least, row.referencesRead());
            most = Math.max(most, row.referencesRead());
        }
        if (most > 0) {
            tally.noteReferences(least, most);
        }
    }

    /** Returns, for each row, the scores that are neither end of their scale. Only intervals need to know. */
    private BitSet[] graded(ScoredBatch batch) {
        BitSet[] graded = new BitSet[batch.size()];
        Arrays.setAll(graded, i -> settings.resamples() ? new BitSet() : NO_SLOTS);
        for (int m = 0; m < layout.metrics().size() && settings.resamples(); m++) {
            Calculator calculator = new Calculator(layout.metrics().get(m));
            Range ends = layout.metrics().get(m).allOrNothingScores();
            for (int i = 0; i < graded.length; i++) {
                for (int system = 0; system < layout.systems(); system++) {
                    double score = batch.score(i, system, m, calculator);
                    graded[i].set(
                            layout.slot(system, m),
                            score != ends.low() && score != ends.high() && !Double.isNaN(score));
                }
            }
        }
        return graded;
    }
}

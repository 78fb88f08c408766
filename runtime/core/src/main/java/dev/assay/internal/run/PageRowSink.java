package dev.assay.internal.run;

import dev.assay.RowScores;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.sums.RowLayout;
import dev.assay.internal.sums.SplitMix;
import dev.assay.internal.sums.Warnings;
import dev.assay.internal.tally.PageRow;
import dev.assay.internal.tally.PageRows;
import dev.assay.internal.tally.Tally;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Keeps the lines of per-row output, with their texts, for the page. It asks no metric to measure or explain. */
public final class PageRowSink implements RowSink {
    private final RowLayout layout;
    private final Settings settings;
    private final Function<ScoredBatch, List<RowScores>> figures;
    private final boolean hasBaseline;
    private final PageRows rows = new PageRows();

    /**
     * Prepares for a run.
     *
     * @param figures gives a line for each row and system
     * @param hasBaseline whether the worst rows are the largest drops from the first system, and not the lowest scores
     * @param corpusRows how many rows the corpus has of which these are a part, or 0 if that is not known
     */
    public PageRowSink(
            Evaluation evaluation,
            Function<ScoredBatch, List<RowScores>> figures,
            boolean hasBaseline,
            long corpusRows) {
        this.layout = evaluation.layout();
        this.settings = evaluation.settings();
        this.figures = figures;
        this.hasBaseline = hasBaseline;
        rows.expect(1 + layout.metrics().size());
        rows.expectCorpusOf(corpusRows);
    }

    @Override
    public Step stage(ScoredBatch batch) {
        int systems = layout.systems();
        List<RowScores> lines = figures.apply(batch);
        Map<Long, List<String>> warnings = warningsByRow(batch);
        RowJson json = new RowJson(layout.metrics(), settings);
        List<PageRow> wanted = new ArrayList<>();
        for (int i = 0; i < batch.size(); i++) {
            List<RowScores> scores = lines.subList(i * systems, (i + 1) * systems);
            long number = scores.get(0).row();
            double[] ranks = ranks(scores);
            if (rows.wanted(number, ranks)) {
                List<BoundRow> versions = batch.parsed.rows.subList(i * systems, (i + 1) * systems);
                List<String> groups = batch.parsed.labels.get(i).groups();
                wanted.add(new PageRow(
                        number, ranks, json.of(versions, scores, groups, warnings.getOrDefault(number, List.of()))));
            }
        }
        return () -> rows.add(wanted, batch.size());
    }

    @Override
    public void finish(Tally tally) {
        tally.pageRows().add(rows, 0);
    }

    private double[] ranks(List<RowScores> systems) {
        double[] ranks = new double[1 + layout.metrics().size()];
        ranks[0] = SplitMix.draw(systems.get(0).row());
        for (int m = 0; m < layout.metrics().size(); m++) {
            OpenMetric metric = layout.metrics().get(m);
            int sign = metric.descriptor().higherIsBetter() ? 1 : -1;
            double first = sign * systems.get(0).score(metric.key());
            double sum = first;
            double lowest = Double.POSITIVE_INFINITY;
            for (int system = 1; system < systems.size(); system++) {
                double merit = sign * systems.get(system).score(metric.key());
                sum += merit;
                lowest = Math.min(lowest, merit);
            }
            // A row without a score has NaN, which sorts last.
            ranks[1 + m] = hasBaseline ? lowest - first : sum;
        }
        return ranks;
    }

    private Map<Long, List<String>> warningsByRow(ScoredBatch batch) {
        Warnings warnings = Warnings.namingEveryRow();
        batch.measured.addWarnings(warnings);
        RowWarnings.add(batch.parsed, settings, warnings);
        Map<Long, List<String>> codes = new HashMap<>();
        for (String code : warnings.codes()) {
            for (long row : warnings.rows(code)) {
                codes.computeIfAbsent(row, unused -> new ArrayList<>()).add(code);
            }
        }
        return codes;
    }
}

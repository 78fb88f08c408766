package dev.assay.internal.report;

import dev.assay.api.Cancellation;
import dev.assay.api.Descriptor;
import dev.assay.internal.run.Evaluation;
import dev.assay.internal.tally.Example;
import dev.assay.internal.tally.Series;
import dev.assay.internal.tally.Tally;
import dev.assay.spi.render.Cell;
import dev.assay.spi.render.Figures;
import dev.assay.spi.render.Page;
import dev.assay.spi.render.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a page shows of one metric's rows, or of one system's differences in them: a histogram, and the extremes. */
public final class RowSection {
    private static final int BYTES_OF_ALL = 1_300_000;
    private static final int MOST_GROUPS = 3;

    /** A model's rounding leaves a perfect row about this far from the end of its scale. */
    private static final double MODEL_ROUNDING = 1e-6;

    /** A histogram's figures have three digits, so a mean of them is off by at most this share of their size. */
    private static final double BIN_ROUNDING = 0.011;

    /** {@code versions} holds the row itself, or the baseline's version and then the system's. */
    private record Extreme(Example row, List<QuotedRow> versions) {}

    private final String key;
    private final Descriptor metric;
    private final List<String> names;
    private final double whole;
    private final SortedMap<Long, Long> counts;
    private final List<Extreme> worst;
    private final List<Extreme> best;

    /**
     * Explains the extreme rows, so the metrics must still be open.
     *
     * @param names the baseline's and the system's, or none outside a comparison
     * @param whole the corpus's score, or its difference from the baseline's
     */
    public RowSection(Evaluation evaluation, Tally tally, int system, int index, List<String> names, double whole) {
        evaluation.host().checkpoint().run();
        Series series = tally.series().get(evaluation.layout().slot(Math.max(0, system - 1), index));
        this.key = evaluation.layout().metrics().get(index).key();
        this.metric = evaluation.layout().metrics().get(index).descriptor();
        this.names = names;
        this.whole = whole;
        this.counts = series.distribution().counts();
        this.worst = explain(series.worst(), evaluation, system, index);
        this.best = explain(series.best(), evaluation, system, index);
    }

    /** Returns the anchor of a metric's first section, or nothing if it has none. */
    public static String anchorOf(String key, List<RowSection> sections) {
        int index = sections.stream().map(section -> section.key).toList().indexOf(key);
        return index < 0 ? "" : "rows-" + index;
    }

    /** Writes sections, which share a budget of bytes. */
    public static void write(List<RowSection> sections, Page out) {
        int limit = out.bytes() + BYTES_OF_ALL;
        int index = 0;
        for (; index < sections.size() && out.bytes() < limit; index++) {
            RowSection section = sections.get(index);
            int budget = (limit - out.bytes()) / (sections.size() - index);
            boolean isFirst = index == 0;
            String heading = section.key + (section.names.isEmpty() ? "" : " · " + section.names.get(1));
            out.section("rows-" + index, List.of(Cell.text(heading)), () -> section.write(budget, isFirst, out));
        }
        out.omitted(sections.size() - index, "histograms");
    }

    private List<Extreme> explain(List<Example> examples, Evaluation evaluation, int system, int index) {
        double perfect = metric.higherIsBetter() ? metric.max() : -metric.min();
        List<Extreme> rows = new ArrayList<>();
        for (Example example : examples) {
            if (system == 0 && example.merit() >= perfect - MODEL_ROUNDING * Math.abs(perfect)) {
                continue;
            }
            List<QuotedRow> versions = new ArrayList<>();
            for (Example.Version version : example.versions()) {
                int owner = versions.isEmpty() ? 0 : system;
                Cancellation.watch(
                        evaluation.host()::check,
                        () -> versions.add(new QuotedRow(evaluation, example.row(), version, owner, index)));
            }
            rows.add(new Extreme(example, versions));
        }
        return rows;
    }

    private void write(int budget, boolean isFirst, Page out) {
        boolean compares = !names.isEmpty();
        out.histogram(counts, metric, compares);
        if (differsFromMean()) {
            String figure = compares
                    ? "difference of " + Figures.signed(whole, Figures.decimals(metric, whole))
                    : format(whole);
            out.legend("Each row is scored on its own here. The corpus's " + figure + " is not their mean: " + key
                    + " adds up the counts of all rows, and scores the total.");
        }
        if (!compares && worst.isEmpty() && !counts.isEmpty()) {
            out.line(Cell.text("Every row that has a score has the best one possible."));
        }
        list(compares ? "Largest regressions" : "Worst rows", worst, compares ? budget / 2 : budget, isFirst, out);
        list("Largest gains", best, budget / 2, isFirst, out);
    }

    /** Once the budget is spent, rows are listed without their working. */
    private void list(String title, List<Extreme> rows, int budget, boolean opensFirst, Page out) {
        int limit = out.bytes() + budget;
        if (!rows.isEmpty()) {
            out.line(Cell.text(title).in(Cell.Tone.STRONG));
        }
        if (rows.stream().flatMap(row -> row.versions().stream()).anyMatch(QuotedRow::hasMarks)) {
            out.legend("Green marks what " + key + " matched between the prediction and a reference.");
        }
        for (Extreme each : rows) {
            List<Runnable> versions = IntStream.range(0, each.versions().size())
                    .<Runnable>mapToObj(v -> () -> {
                        if (!names.isEmpty()) {
                            out.line(Cell.text(names.get(v) + ": "
                                            + format(each.versions().get(v).score))
                                    .in(Cell.Tone.STRONG));
                        }
                        each.versions().get(v).writeTo(out, !names.isEmpty());
                    })
                    .toList();
            String noRoom = "There is no room for this row here. See it with: assay explain FILE --row "
                    + each.row().row();
            out.item(summary(each.row(), each.versions()), opensFirst && each.equals(rows.get(0)), () -> {
                if (!out.sideBySide(versions, limit)) {
                    out.line(Cell.text(noRoom).in(Cell.Tone.FAINT));
                }
            });
        }
    }

    private List<Cell> summary(Example row, List<QuotedRow> versions) {
        List<Cell> cells = new ArrayList<>();
        cells.add(Cell.figure(versions.stream().map(each -> format(each.score)).collect(Collectors.joining(" → "))));
        cells.add(Cell.text("row " + row.row()).in(Cell.Tone.FAINT));
        if (!row.id().isEmpty()) {
            cells.add(Cell.text(row.id()).as(Cell.Role.NAME).in(Cell.Tone.FAINT));
        }
        row.groups().stream().limit(MOST_GROUPS).forEach(group -> cells.add(label(group, 40, Cell.Tone.TAG)));
        String prediction = versions.get(versions.size() - 1).prediction;
        if (prediction != null) {
            cells.add(label(prediction, 140, Cell.Tone.EXCERPT));
        }
        return cells;
    }

    private static Cell label(String text, int longest, Cell.Tone tone) {
        return Cell.text(Texts.shorten(Texts.orBlank(text), longest))
                .as(Cell.Role.NAME)
                .in(tone);
    }

    private String format(double score) {
        return Figures.fixed(score, Figures.decimals(metric, score));
    }

    private boolean differsFromMean() {
        double rows = 0;
        double sum = 0;
        double size = 0;
        for (Map.Entry<Long, Long> bin : counts.entrySet()) {
            double figure = (double) bin.getKey() / Page.UNIT;
            rows += bin.getValue();
            sum += figure * bin.getValue();
            size += Math.abs(figure) * bin.getValue();
        }
        return Double.isFinite(whole) && Math.abs(whole - sum / rows) > BIN_ROUNDING * size / rows + 1.0 / Page.UNIT;
    }
}

package dev.assay.internal.samples;

import dev.assay.api.Batch;
import dev.assay.api.Counts;
import dev.assay.api.Derivation;
import dev.assay.api.Explanation;
import dev.assay.api.Layout;
import dev.assay.api.Prepass;
import dev.assay.api.Preview;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import dev.assay.api.UsageException;
import dev.assay.internal.fields.BoundRow;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Scores questions by a right-or-wrong metric's verdicts on their samples. A list without an id is a whole question, and
 * gets its credit at once. The samples of an id go to the tally, which adds the credit once it has them all.
 */
public final class SampledScorer implements Scorer {
    public static final int SAMPLES = 0;
    public static final int CREDIT = 1;
    public static final int QUESTIONS = 2;

    public static final String TOO_FEW = "too-few-samples";
    public static final String TOO_FEW_SCORED =
            "A question has fewer than K samples with a score, so it was left out of that metric.";

    private static final int ROW_SCORE = 3;
    private static final int LONGEST_SHOWN = 120;

    private final SampledMetric metric;
    private final Reduction reduction;
    private final Scorer inner;
    private final String innerSignature;
    private final Layout layout;

    private record Measured(SampleBatch batch, Recording recording) {}

    /** Equal for all reductions of one metric, so that they measure a batch once between them. */
    private final class Measuring implements Derivation<Measured> {
        @Override
        public Measured from(Batch rows) {
            SampleBatch batch = split(rows);
            return new Measured(batch, Recording.of(inner, batch.samples));
        }

        private String signature() {
            return innerSignature;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Measuring measuring && measuring.signature().equals(innerSignature);
        }

        @Override
        public int hashCode() {
            return innerSignature.hashCode();
        }
    }

    /** {@code innerSignature} is the metric's signature without {@code samples}. */
    public SampledScorer(SampledMetric metric, Scorer inner, String innerSignature) {
        this.metric = metric;
        this.reduction = metric.reduction;
        this.inner = inner;
        this.innerSignature = innerSignature;
        this.layout = Layout.statistics("samples", "credit", "questions", "row_scores")
                .withValues("questions", "samples")
                .withTexts(inner.layout().textNames().toArray(String[]::new));
    }

    public Reduction reduction() {
        return reduction;
    }

    /** Returns what gives a question with enough samples its score. It belongs to the batch's thread. */
    public ToDoubleFunction<Samples> credit(Batch batch) {
        return credit(new Election(inner, batch));
    }

    /** Returns whether a metric without {@code samples} can take its statistics from {@link #measurePlainly}. */
    public boolean measuresFor(String signature) {
        return signature.equals(innerSignature) && inner.prepass().isEmpty();
    }

    /** Writes what the metric itself would, from the measurement that its reductions share. */
    public void measurePlainly(Batch rows, Stats out) {
        Measured measured = rows.derive(new Measuring());
        if (measured.batch().samples.equals(rows)) {
            measured.recording().replay(out);
        } else {
            inner.measure(rows, out);
        }
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public void measure(Batch rows, Stats out) {
        Measured measured = rows.derive(new Measuring());
        SampleBatch batch = measured.batch();
        Election election = new Election(inner, rows);
        BitSet unscored = new BitSet();
        for (int i = 0; i < rows.size(); i++) {
            if (batch.bad.containsKey(i)) {
                out.bad(i, batch.bad.get(i));
            } else {
                Samples samples = samplesOf(measured, i, election);
                unscored.set(i, samples.scored() == 0);
                write((BoundRow) rows.row(i), i, samples, election, out);
                writeAnswers(measured, i, out);
            }
        }
        measured.recording()
                .repeatRemarks(
                        out,
                        batch::rowOf,
                        sample -> !batch.isList(batch.rowOf(sample)) || unscored.get(batch.rowOf(sample)));
    }

    @Override
    public void score(Totals totals, Scores out) {
        out.score(totals.get(CREDIT) / totals.get(QUESTIONS));
        out.value(0, totals.get(QUESTIONS));
        out.value(1, totals.get(SAMPLES));
    }

    @Override
    public void scoreRow(Totals row, Scores out) {
        out.score(row.get(ROW_SCORE));
        out.value(0, 1);
        out.value(1, row.get(SAMPLES));
    }

    @Override
    public void explain(Batch row, Explanation out) {
        SampleBatch batch = split(row);
        if (!batch.bad.isEmpty()) {
            // A page keeps a row without the id that the matcher gave it.
            inner.explain(row, out);
        } else if (batch.isList(0)) {
            explainList(new Measured(batch, Recording.of(inner, batch.samples)), out);
        } else {
            inner.explain(row, out);
            out.note("This is the score of one sample. " + reduction + " comes from all the rows that have its id.");
        }
    }

    @Override
    public Optional<Preview> preview() {
        return inner.preview().map(preview -> rows -> preview.options(split(rows).samples));
    }

    @Override
    public Optional<Prepass> prepass() {
        return inner.prepass().map(prepass -> new Prepass() {
            @Override
            public void count(Batch rows, Counts out) {
                prepass.count(split(rows).samples, out);
            }

            @Override
            public Scorer finish(Counts totals) {
                return new SampledScorer(metric, prepass.finish(totals), innerSignature);
            }
        });
    }

    @Override
    public int batchRows() {
        return inner.batchRows();
    }

    @Override
    public int rowsInFlight() {
        return inner.rowsInFlight();
    }

    @Override
    public void close() {
        inner.close();
    }

    private SampleBatch split(Batch rows) {
        return new SampleBatch(rows, metric.sampled, metric.own.requiredFields());
    }

    private ToDoubleFunction<Samples> credit(Election election) {
        return samples -> reduction.voters() > 0
                ? election.credit(samples.votes())
                : reduction.chance(samples.scored(), samples.right());
    }

    private Samples samplesOf(Measured measured, int row, Election election) {
        SampleBatch batch = measured.batch();
        List<Samples.Vote> votes = new ArrayList<>();
        int scored = 0;
        int right = 0;
        for (int i = batch.start(row); i < batch.start(row + 1); i++) {
            BoundRow sample = batch.sample(i);
            double score = measured.recording().scoreOf(i);
            if (measured.recording().lacksScore(i)) {
                continue;
            }
            if (score != 0 && score != 1) {
                // Not a bad row: skipping the rows that are partly right would leave a wrong score.
                throw new UsageException(metric.own.key() + " scores " + score + " on row " + sample.number()
                        + ", but samples=" + reduction
                        + " needs every row to be 0 or 1. Use a right-or-wrong metric, or leave samples= out.");
            }
            scored++;
            right += (int) score;
            if (votes.size() < reduction.voters()) {
                String ballot = election.ballotOf(sample, measured.recording().answerOf(i));
                votes.add(new Samples.Vote(sample.number(), ballot, score == 1));
            }
        }
        int given = batch.start(row + 1) - batch.start(row);
        return new Samples(given, scored, right, Math.min(1, scored), reduction.voters(), List.copyOf(votes));
    }

    private void write(BoundRow row, int index, Samples samples, Election election, Stats out) {
        boolean whole = row.id() == null;
        boolean enough = samples.scored() >= reduction.k();
        if (samples.given() == 0 || (whole && samples.given() < reduction.k())) {
            out.bad(
                    index,
                    reduction + " needs " + reduction.k() + " samples of each question, but the list has "
                            + samples.given() + ". Draw more, or lower K.");
            return;
        }
        if (!whole && out instanceof SampleStats tally) {
            tally.samples(index, new SampleStats.Found(samples, metric.goldOf(row)));
        }
        if (samples.scored() > 0 && whole && !enough) {
            out.undefined(index, TOO_FEW, TOO_FEW_SCORED);
        } else if (samples.scored() > 0) {
            double score = enough && samples.given() > 1
                    ? credit(election).applyAsDouble(samples)
                    : (double) samples.right() / samples.scored();
            out.set(index, ROW_SCORE, score);
            out.set(index, SAMPLES, samples.scored());
            out.set(index, CREDIT, whole ? score : 0);
            out.set(index, QUESTIONS, whole ? 1 : 0);
        }
    }

    /** A row has one text for its answer, so a list's answers are joined. */
    private void writeAnswers(Measured measured, int row, Stats out) {
        int text = layout.textNames().indexOf(Recording.ANSWER);
        if (text >= 0 && measured.batch().isList(row)) {
            out.text(
                    row,
                    text,
                    IntStream.range(
                                    measured.batch().start(row),
                                    measured.batch().start(row + 1))
                            .mapToObj(sample -> Objects.requireNonNullElse(
                                    measured.recording().answerOf(sample), ""))
                            .collect(Collectors.joining(" | ")));
        }
    }

    private void explainList(Measured measured, Explanation out) {
        List<List<Object>> lines = new ArrayList<>();
        for (int i = 0; i < measured.batch().samples.size(); i++) {
            String answer = measured.recording().answerOf(i);
            String text = answer != null
                    ? answer
                    : String.valueOf(measured.batch().sample(i).get(Objects.requireNonNull(metric.sampled)));
            double score = measured.recording().scoreOf(i);
            lines.add(List.of(
                    i + 1,
                    text.length() > LONGEST_SHOWN ? "..." + text.substring(text.length() - LONGEST_SHOWN) : text,
                    Double.isNaN(score) ? "no score" : score == 1 ? "right" : "wrong"));
        }
        out.table("Samples", List.of("sample", "answer", "verdict"), lines);
        Samples samples = samplesOf(measured, 0, new Election(inner, measured.batch().samples));
        out.note(
                samples.scored() < reduction.k()
                        ? "These are too few for " + reduction + ", so the row shows the share that is right."
                        : reduction.working(samples.scored(), samples.right()));
    }
}

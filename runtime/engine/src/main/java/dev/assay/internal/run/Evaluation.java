package dev.assay.internal.run;

import dev.assay.api.Counts;
import dev.assay.api.Prepass;
import dev.assay.api.Scorer;
import dev.assay.internal.rows.BadInputException;
import dev.assay.internal.rows.RowReader;
import dev.assay.internal.rows.RowSource;
import dev.assay.internal.spec.Host;
import dev.assay.internal.spec.MetricSet;
import dev.assay.internal.spec.OpenMetric;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Open metrics and settings, ready for an input.
 *
 * <p>One process calls {@link #score}. A file in parts takes its steps one by one: {@link #survey} of each part, {@link
 * #prepare} with their sum, {@link #tally} of each part, and a merge of those into a {@link #newTally}.
 */
public final class Evaluation {
    private static final int BATCH_ROWS = 512;

    private final Vector vector;
    private final Settings settings;
    private final Host host;
    private final List<List<Scorer>> scorers = new ArrayList<>();

    /** For several systems, the input's chunks hold each row's versions side by side. */
    public Evaluation(MetricSet metrics, int systems, Settings settings, Host host) {
        this.vector = new Vector(metrics.metrics(), systems);
        this.settings = settings;
        this.host = host;
        for (OpenMetric metric : metrics.metrics()) {
            scorers.add(List.of(metric.scorer()));
        }
    }

    public Vector vector() {
        return vector;
    }

    public Settings settings() {
        return settings;
    }

    /** Returns the scorer that measures a system's rows, which a pre-pass may have replaced. */
    public Scorer scorer(int system, int metric) {
        return scorers.get(metric).get(Math.min(system, scorers.get(metric).size() - 1));
    }

    /** Scores a whole input, with a first pass if a metric needs one. */
    public Tally score(RowSource input, List<RowSink> sinks) throws IOException {
        if (needsPrepass()) {
            input.keepForRereading();
            prepare(survey(input, 1));
        }
        Tally tally = tally(input, 1, sinks);
        tally.requireRows(input.name());
        return tally;
    }

    public boolean needsPrepass() {
        for (OpenMetric metric : vector.metrics()) {
            if (metric.scorer().prepass().isPresent()) {
                return true;
            }
        }
        return false;
    }

    /** Counts the rows, and runs any pre-pass. Without one it parses nothing. */
    public Survey survey(RowSource input, long firstRow) throws IOException {
        Survey survey = new Survey();
        boolean counting = needsPrepass();
        try (RowReader reader = input.open()) {
            survey.addRows(run(reader, firstRow, "Counting", () -> {
                BatchScorer scorer = new BatchScorer(vector, scorers, settings);
                return (chunk, first) -> {
                    List<Map<String, Counts>> share = counting ? scorer.count(chunk, first) : List.of();
                    return () -> survey.add(share);
                };
            }));
        }
        return survey;
    }

    /** Hands each pre-pass the counts of all rows. */
    public void prepare(Survey survey) {
        for (int m = 0; m < scorers.size(); m++) {
            OpenMetric metric = vector.metrics().get(m);
            Optional<Prepass> prepass = metric.scorer().prepass();
            if (prepass.isPresent()) {
                scorers.set(m, finish(metric, prepass.get(), survey));
            }
        }
    }

    /** Scores rows that are numbered from {@code firstRow}. */
    public Tally tally(RowSource input, long firstRow, List<RowSink> sinks) throws IOException {
        Tally tally = newTally();
        List<RowSink> all = new ArrayList<>(sinks);
        all.add(tally);
        try (RowReader reader = input.open()) {
            run(reader, firstRow, "Scoring", () -> {
                BatchScorer scorer = new BatchScorer(vector, scorers, settings);
                return (chunk, first) -> stage(scorer.score(chunk, first), all);
            });
            reader.warnings().forEach(tally.warnings()::addGeneral);
        }
        return tally;
    }

    public Tally newTally() {
        return new Tally(vector, settings);
    }

    static BadInputException noRows(String input) {
        return new BadInputException(input + " has no rows: it is empty. Give at least one row to score.");
    }

    private List<Scorer> finish(OpenMetric metric, Prepass prepass, Survey survey) {
        boolean alike = true;
        for (int system = 1; system < vector.systems(); system++) {
            alike &= survey.counts(system, metric.key())
                    .asMap()
                    .equals(survey.counts(0, metric.key()).asMap());
        }
        List<Scorer> finished = new ArrayList<>();
        try {
            for (int system = 0; system < (alike ? 1 : vector.systems()); system++) {
                Counts counts = survey.counts(system, metric.key());
                MetricFault.guard(metric, () -> finished.add(prepass.finish(counts)));
            }
        } catch (MetricFault fault) {
            throw metric.installed().failure("to finish its pre-pass", fault.fault);
        }
        return finished;
    }

    private long run(RowReader reader, long firstRow, String task, Supplier<Pipeline.Worker> workers)
            throws IOException {
        int rows = BATCH_ROWS;
        for (OpenMetric metric : vector.metrics()) {
            rows = Math.min(rows, metric.scorer().batchRows());
        }
        return new Pipeline(reader, host, task, Math.max(1, rows / vector.systems()), vector.systems(), workers)
                .run(firstRow);
    }

    private static RowSink.Step stage(ScoredBatch batch, List<RowSink> sinks) {
        List<RowSink.Step> steps = new ArrayList<>();
        for (RowSink sink : sinks) {
            steps.add(sink.stage(batch));
        }
        return RowSink.Step.inTurn(steps);
    }
}

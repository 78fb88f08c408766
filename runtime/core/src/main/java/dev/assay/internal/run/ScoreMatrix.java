package dev.assay.internal.run;

import dev.assay.InputException;
import dev.assay.api.BadRowException;
import dev.assay.api.Cancellation;
import dev.assay.api.Field;
import dev.assay.api.Message;
import dev.assay.api.Pairwise;
import dev.assay.api.Row;
import dev.assay.api.Stats;
import dev.assay.api.UsageException;
import dev.assay.internal.extract.Extraction;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.fields.ColumnFinder;
import dev.assay.internal.rows.ListedRows;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.sums.Calculator;
import dev.assay.spi.format.Chunk;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.RowReader;
import dev.assay.spi.format.support.Limits;
import java.io.IOException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Scores every candidate against every reference under one metric: by the metric's own way, or else as rows. */
public final class ScoreMatrix {
    private static final List<String> FIELDS = List.of(Field.PREDICTION.name(), Field.REFERENCES.name());
    private static final String NAME = "the pairs";
    private static final int PAIRS_IN_A_BATCH = 2048;

    private final Evaluation evaluation;
    private final OpenMetric metric;
    private final int figure;
    private final List<String> candidates;
    private final List<String> references;
    private final double[][] scores;

    /** The evaluation has one metric, and neither columns nor rules of its own. {@code key} is one of its figures. */
    public ScoreMatrix(
            Evaluation evaluation,
            String key,
            List<String> candidates,
            List<String> references,
            Extraction extraction) {
        this.evaluation = evaluation;
        this.metric = evaluation.layout().metrics().get(0);
        this.figure = metric.figureNames().indexOf(key);
        for (Field<?> field : metric.descriptor().requiredFields()) {
            if (!FIELDS.contains(field.name())) {
                throw new UsageException(metric.key() + " needs \"" + field.name()
                        + "\", and a pair has only its two texts. Score rows that have that field instead.");
            }
        }
        if ((long) candidates.size() * references.size() > Limits.heldBytes() / Double.BYTES) {
            throw Limits.holdsTooMuch("the matrix of scores", "Score fewer candidates at a time.");
        }
        this.candidates = read(
                "candidate", candidates, text -> new RawRow(FIELDS, text, references), extraction, Row::prediction);
        this.references = read(
                "reference",
                references,
                text -> new RawRow(FIELDS, text, text),
                extraction,
                row -> row.references().get(0));
        this.scores = new double[candidates.size()][references.size()];
    }

    public double[][] scores() throws IOException {
        int width = references.size();
        ListedRows rows = new ListedRows(
                NAME,
                view(
                        candidates.size() * width,
                        i -> Map.of(
                                FIELDS.get(0), candidates.get(i / width), FIELDS.get(1), references.get(i % width))),
                i -> "candidate " + (i / width + 1) + " with reference " + (i % width + 1));
        if (rows.rows().isEmpty()) {
            return scores;
        }
        evaluation.prepare(rows);
        if (!scoreByItsOwnWay()) {
            evaluation.tally(rows, 1, true, List.of(this::copy));
        }
        return scores;
    }

    /** Returns false if the metric has no such way, or if it refused a pair: the way by rows then names the pair. */
    private boolean scoreByItsOwnWay() throws IOException {
        List<Pairwise> prepared = new ArrayList<>();
        int batchPairs = Math.min(PAIRS_IN_A_BATCH, metric.scorer().batchRows());
        try (RowReader reader = new ListedRows(NAME, candidates).open()) {
            Cancellation.watch(
                    evaluation.host()::check,
                    () -> MetricFault.guard(
                            metric,
                            () -> evaluation
                                    .scorer(0, 0)
                                    .pairwise(candidates, references)
                                    .ifPresent(prepared::add)));
            if (!prepared.isEmpty()) {
                new Pipeline(
                                reader,
                                evaluation.host(),
                                "Scoring",
                                Math.max(1, batchPairs / references.size()),
                                0,
                                1,
                                () -> new Worker(prepared.get(0)))
                        .run(0);
            }
            return !prepared.isEmpty();
        } catch (MetricFault fault) {
            if (fault.fault instanceof BadRowException) {
                return false;
            }
            throw metric.installed().failure("on the pairs", fault.fault);
        }
    }

    private RowSink.Step copy(ScoredBatch batch) {
        Calculator calculator = new Calculator(metric);
        for (int i = 0; i < batch.size(); i++) {
            int pair = (int) batch.row(i, 0).number() - 1;
            scores[pair / references.size()][pair % references.size()] =
                    figureOf(batch.score(i, 0, 0, calculator), calculator);
        }
        return () -> {};
    }

    private double figureOf(double score, Calculator calculator) {
        return figure == 0 ? score : calculator.lastValue(figure - 1);
    }

    /** Reads each text once, as a row's would be read. */
    private static List<String> read(
            String side,
            List<String> texts,
            Function<String, RawRow> rowOf,
            Extraction extraction,
            Function<Row, String> field) {
        ColumnFinder columns = new ColumnFinder(Map.of());
        List<String> read = new ArrayList<>();
        for (String text : texts) {
            try {
                read.add(field.apply(new BoundRow(rowOf.apply(text), columns, 1, extraction)));
            } catch (BadRowException e) {
                throw new InputException(Message.of(side, " ", read.size() + 1, ": ", e.message()));
            }
        }
        return List.copyOf(read);
    }

    private static <T> List<T> view(int size, IntFunction<T> item) {
        return new AbstractList<>() {
            @Override
            public T get(int index) {
                return item.apply(Objects.checkIndex(index, size));
            }

            @Override
            public int size() {
                return size;
            }
        };
    }

    /** Fills in whole lines of the matrix, on one thread. */
    private final class Worker implements Pipeline.Worker, Stats {
        private final Pairwise pairwise;
        private final Map<Class<?>, Object> scratch = new HashMap<>();
        private final ColumnFinder columns = new ColumnFinder(Map.of());
        private final Calculator calculator = new Calculator(metric);
        private final int width = metric.width();
        private final BitSet undefined = new BitSet();

        /** By reference: its statistics, and then 1 if they are defined. */
        private final double[] statistics = new double[Math.multiplyExact(references.size(), width + 1)];

        Worker(Pairwise pairwise) {
            this.pairwise = pairwise;
        }

        @Override
        public RowSink.Step work(Chunk chunk, long first) {
            for (int i = 0; i < chunk.size(); i++) {
                score((int) first + i);
            }
            return () -> {};
        }

        private void score(int candidate) {
            Arrays.fill(statistics, 0);
            undefined.clear();
            List<Row> rows = view(
                    references.size(),
                    i -> new BoundRow(
                            new RawRow(FIELDS, candidates.get(candidate), references.get(i)), columns, i + 1));
            Cancellation.check();
            MetricFault.guard(metric, () -> pairwise.measure(candidate, new RowBatch(rows, scratch), this));
            for (int i = 0; i < references.size(); i++) {
                statistics[i * (width + 1) + width] = undefined.get(i) ? 0 : 1;
                scores[candidate][i] = figureOf(calculator.ofRow(statistics, i * (width + 1)), calculator);
            }
        }

        @Override
        public void set(int row, int statistic, double value) {
            statistics[row * (width + 1) + Objects.checkIndex(statistic, width)] =
                    Measurements.requireNumber(statistic, value);
        }

        @Override
        public void warn(int row, String code, String message) {}

        @Override
        public void undefined(int row, String code, String message) {
            undefined.set(row);
        }
    }
}

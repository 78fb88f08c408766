package dev.assay.bench;

import dev.assay.api.Batch;
import dev.assay.api.Progress;
import dev.assay.api.Row;
import dev.assay.api.Scorer;
import dev.assay.api.Stats;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.fields.ColumnFinder;
import dev.assay.internal.run.RowBatch;
import dev.assay.internal.spec.Host;
import dev.assay.internal.spec.MetricSet;
import dev.assay.internal.spec.Registry;
import dev.assay.spi.format.RawRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The time that one warm thread takes for a row, with and without tokenising it. */
@State(Scope.Thread)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@BenchmarkMode(Mode.AverageTime)
@OperationsPerInvocation(KernelBenchmark.ROWS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(value = 1, jvmArgs = "-XX:+UseSerialGC")
public class KernelBenchmark implements Stats {
    static final int ROWS = 2048;

    @Param({
        "bleu",
        "rouge1:stem=true",
        "rouge2",
        "rougeL",
        "rougeLsum",
        "rougeW",
        "rougeS",
        "chrf",
        "ter",
        "wer",
        "cer",
        "token_f1"
    })
    public String spec = "";

    /** Words in a text, on average. */
    @Param({"20", "60"})
    public int words;

    private final Map<Class<?>, Object> scratch = new HashMap<>();
    private final List<Row> rows = new ArrayList<>();
    private final List<Scorer> scorers = new ArrayList<>();
    private final Batch tokenised = new RowBatch(rows, scratch);
    private double sum;

    @Setup
    public void open() {
        ColumnFinder columns = new ColumnFinder(Map.of());
        new Corpus().rows(ROWS, words).forEach(row -> rows.add(new BoundRow(RawRow.of(row), columns, rows.size() + 1)));
        MetricSet.open(
                        Registry.load(List.of(), List.of()),
                        List.of(spec),
                        new Host(1, Progress.NONE, model -> {}, false, () -> {}))
                .metrics()
                .forEach(metric -> scorers.add(metric.scorer()));
    }

    @Benchmark
    public double fromText() {
        return measure(new RowBatch(rows, scratch));
    }

    /** A batch keeps its derived forms, so measuring it again runs the kernel alone. */
    @Benchmark
    public double fromTokens() {
        return measure(tokenised);
    }

    private double measure(Batch batch) {
        scorers.forEach(scorer -> scorer.measure(batch, this));
        return sum;
    }

    @Override
    public void set(int row, int statistic, double value) {
        sum += value;
    }

    @Override
    public void warn(int row, String code, String message) {}

    @Override
    public void undefined(int row, String code, String message) {}
}

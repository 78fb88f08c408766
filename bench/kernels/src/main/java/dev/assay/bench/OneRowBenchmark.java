package dev.assay.bench;

import dev.assay.Assay;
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
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The time for a row that is scored alone, and for one within a large batch on one thread. */
@State(Scope.Thread)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@BenchmarkMode(Mode.AverageTime)
@OperationsPerInvocation(OneRowBenchmark.ROWS)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(value = 1, jvmArgs = "-XX:+UseSerialGC")
public class OneRowBenchmark {
    static final int ROWS = 20_000;

    @Param({"bleu", "rougeL", "chrf"})
    public String spec = "";

    private final List<Map<String, String>> rows = new Corpus().rows(ROWS, 20);

    @Benchmark
    public double alone() {
        double sum = 0;
        for (Map<String, String> row : rows) {
            sum += Assay.scoreOne(spec, String.valueOf(row.get("prediction")), String.valueOf(row.get("references")));
        }
        return sum;
    }

    @Benchmark
    public double inABatch() {
        return Assay.metrics(spec).threads(1).score(rows).score(spec);
    }
}

package dev.assay.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.Assay;
import dev.assay.Report;
import dev.assay.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The time from a file of 100,000 rows to its report, once warm, on one thread and on two. */
@State(Scope.Benchmark)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@BenchmarkMode(Mode.AverageTime)
@Warmup(iterations = 3, time = 2)
@Measurement(iterations = 15, time = 1)
@Fork(value = 1, jvmArgs = "-XX:+UseSerialGC")
public class ThreadsBenchmark {
    @Param({"bleu", "rouge:stem=true", "chrf"})
    public String spec = "";

    @Param({"1", "2"})
    public int threads;

    private Path file = Path.of("");

    @Setup
    public void write() throws IOException {
        file = Files.createTempFile("assay-bench-", ".jsonl");
        Files.write(
                file,
                new Corpus()
                        .rows(100_000, 20).stream()
                                .map(row -> new String(Json.toBytes(row), UTF_8))
                                .toList());
    }

    @TearDown
    public void delete() throws IOException {
        Files.delete(file);
    }

    @Benchmark
    public Report score() {
        return Assay.metrics(spec).threads(threads).score(file);
    }
}

package dev.assay;

import dev.assay.api.EnvironmentException;
import dev.assay.api.Progress;
import dev.assay.api.UsageException;
import dev.assay.internal.report.Summary;
import dev.assay.internal.rows.BadInputException;
import dev.assay.internal.rows.ByteSource;
import dev.assay.internal.rows.FileSource;
import dev.assay.internal.rows.Formats;
import dev.assay.internal.rows.ListedRows;
import dev.assay.internal.rows.ReadOptions;
import dev.assay.internal.rows.RowSource;
import dev.assay.internal.run.Calculator;
import dev.assay.internal.run.Job;
import dev.assay.internal.run.Settings;
import dev.assay.internal.run.Vector;
import dev.assay.internal.spec.Host;
import dev.assay.internal.spec.Registry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;

/**
 * Scores rows with the metrics on the class path. An instance is immutable, and safe to share.
 *
 * <pre>{@code
 * var rows = List.of(Map.of("prediction", "the cat sat", "reference", "the cat lay"));
 * Report report = Assay.metrics("bleu", "rougeL:stem=true").score(rows);
 * assertTrue(report.score("rougeL") > 0.6);
 * }</pre>
 *
 * <p>Bad rows raise {@link InputException}, bad specs {@link UsageException}, and a failing disk, network or plugin
 * {@link EnvironmentException}.
 */
public final class Assay {
    private final List<String> specs;
    private final Settings settings;
    private final int threads;

    private Assay(List<String> specs, Settings settings, int threads) {
        this.specs = specs;
        this.settings = settings;
        this.threads = threads;
    }

    /** Chooses metrics by their specs. With none, the rows' fields decide. */
    public static Assay metrics(String... specs) {
        return new Assay(List.of(specs), Settings.DEFAULT, Runtime.getRuntime().availableProcessors());
    }

    /** Returns one metric's score for one prediction, as per-row output has it: for BLEU, the sentence score. */
    public static double scoreOne(String spec, String prediction, String... references) {
        RowSource row = new ListedRows(
                "the text", List.of(Map.of("prediction", prediction, "references", List.of(references))));
        try (Job job = metrics(spec).open(row)) {
            Vector vector = job.evaluation().vector();
            if (vector.metrics().size() > 1) {
                throw new UsageException("\"" + spec + "\" names several metrics. Name one, or use Assay.metrics.");
            }
            return new Calculator(vector.metrics().get(0))
                    .ofRow(job.score(List.of()).corpus().sums(), 0);
        } catch (BadInputException e) {
            throw new InputException(String.valueOf(e.getMessage()), e.row());
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Returns a copy that also scores each value of a field. */
    public Assay by(String field) {
        return new Assay(specs, settings.withBy(field), threads);
    }

    /** Returns a copy that adds 95% bootstrap intervals. */
    public Assay withIntervals() {
        return new Assay(specs, settings.withIntervals(), threads);
    }

    /** Returns a copy that skips and counts bad rows instead of failing. */
    public Assay skippingBadRows() {
        return new Assay(specs, settings.skippingBadRows(), threads);
    }

    /** Returns a copy that reads a field from a column, or from a path such as {@code outputs[0].text}. */
    public Assay column(String field, String column) {
        return new Assay(specs, settings.withColumn(field, column), threads);
    }

    /** Returns a copy that uses this many threads. The report is the same for any number. */
    public Assay threads(int threads) {
        if (threads < 1) {
            throw new UsageException("threads must be 1 or more.");
        }
        return new Assay(specs, settings, threads);
    }

    /** Scores rows, each a map from field to a string, number, boolean, list or map. */
    public Report score(List<? extends Map<String, ?>> rows) {
        return score(new ListedRows("the list", rows));
    }

    /** Scores a file of rows, in any format that the command line reads. */
    public Report score(Path file) {
        try (ByteSource source = FileSource.of(file)) {
            return score(ServiceLoader.load(Formats.class)
                    .findFirst()
                    .orElseThrow()
                    .rows(
                            source,
                            new ReadOptions(
                                    null, null, List.copyOf(settings.columns().values()))));
        } catch (BadInputException e) {
            throw new InputException(String.valueOf(e.getMessage()), e.row());
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private Report score(RowSource input) {
        try (Job job = open(input)) {
            return Summary.of(job.evaluation(), job.score(List.of()));
        } catch (BadInputException e) {
            throw new InputException(String.valueOf(e.getMessage()), e.row());
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private Job open(RowSource input) throws IOException {
        return Job.open(Registry.load(), specs, input, settings, Host.local(threads, Progress.NONE));
    }

    private static EnvironmentException failure(IOException cause) {
        return new EnvironmentException("reading failed: " + cause.getMessage(), cause);
    }
}

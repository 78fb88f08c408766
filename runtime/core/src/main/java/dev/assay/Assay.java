package dev.assay;

import dev.assay.api.EnvironmentException;
import dev.assay.api.UsageException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Scores rows with the metrics on the class path. An instance is immutable, and safe to share. For anything more,
 * use an {@link Engine}.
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
    private final Request request;

    private Assay(Request.Builder request) {
        this.request = request.build();
    }

    /** Chooses metrics by their specs. With none, the rows' fields decide. */
    public static Assay metrics(String... specs) {
        return new Assay(Request.builder().metrics(specs));
    }

    /** Returns one metric's score for one prediction, as per-row output has it: for BLEU, the sentence score. */
    public static double scoreOne(String spec, String prediction, String... references) {
        return DefaultEngine.get().scoreRow(spec, Map.of("prediction", prediction, "references", List.of(references)));
    }

    /** Returns a copy that also scores each value of a field. */
    public Assay by(String field) {
        return new Assay(request.toBuilder().by(field));
    }

    /** Returns a copy that adds 95% intervals. */
    public Assay withIntervals() {
        return new Assay(request.toBuilder().ci(true));
    }

    /** Returns a copy that skips and counts bad rows instead of failing. */
    public Assay skippingBadRows() {
        return new Assay(request.toBuilder().onError(Request.Action.SKIP));
    }

    /** Returns a copy that reads a field from a column, or from a path such as {@code outputs[0].text}. */
    public Assay column(String field, String column) {
        return new Assay(request.toBuilder().column(field, column));
    }

    /** Returns a copy that uses this many threads. The report is the same for any number. */
    public Assay threads(int threads) {
        return new Assay(request.toBuilder().threads(threads));
    }

    /** Scores rows, each a map from field to a string, number, boolean, list or map. */
    public Report score(List<? extends Map<String, ?>> rows) {
        return score(Input.rows(rows));
    }

    /** Scores a file of rows, in any format that the command line reads. */
    public Report score(Path file) {
        return score(Input.file(file));
    }

    private Report score(Input input) {
        try (Evaluator evaluator = DefaultEngine.get().engine.open(request)) {
            return evaluator.score(input);
        }
    }
}

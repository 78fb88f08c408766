package dev.assay;

import dev.assay.api.AssayException;
import dev.assay.api.EnvironmentException;
import dev.assay.api.Field;
import dev.assay.api.Message;
import dev.assay.api.UsageException;
import dev.assay.internal.agree.Findings;
import dev.assay.internal.agree.RatedRows;
import dev.assay.internal.rows.ListedRows;
import dev.assay.internal.rows.PeekedRows;
import dev.assay.internal.rows.RepeatedRows;
import dev.assay.internal.rows.RowSource;
import dev.assay.internal.run.Evaluation;
import dev.assay.internal.run.PageRowSink;
import dev.assay.internal.run.QuestionCredits;
import dev.assay.internal.run.RowSink;
import dev.assay.internal.run.ScoreMatrix;
import dev.assay.internal.run.Settings;
import dev.assay.internal.run.Workspace;
import dev.assay.internal.spec.Host;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.sums.RowLayout;
import dev.assay.internal.tally.CorpusCounts;
import dev.assay.internal.tally.Tally;
import dev.assay.spi.format.Chunk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A request with its metrics open, ready for any number of inputs. It is safe to share, also between runs at once.
 *
 * <pre>{@code
 * Report report = evaluator.score(Input.file(path), row -> System.out.println(row.score("bleu")));
 * Comparison comparison = evaluator.compare(List.of(Input.file(old), Input.file(fresh)));
 * Report whole = evaluator.report(evaluator.tally(first).plus(evaluator.tally(second)));
 * }</pre>
 */
public final class Evaluator implements AutoCloseable {
    private final Engine engine;
    private final Request request;
    private final @Nullable Survey survey;
    private final Host host;
    private final Workspace.Pool workspaces;
    private final OpenMetrics metrics;

    /** What {@link #scoreRow} keeps between calls, for as long as the rows call for these same metrics. */
    private record ShortWay(List<OpenMetric> metrics, Evaluation evaluation, RowFigures figures) {}

    private volatile @Nullable ShortWay shortWay;

    Evaluator(Engine engine, Request given, @Nullable Survey survey) {
        Request request = survey == null || !given.metrics().isEmpty()
                ? given
                : given.toBuilder()
                        .metrics(survey.counts().defaultMetrics().toArray(String[]::new))
                        .build();
        this.engine = engine;
        this.request = request;
        this.survey = survey;
        this.host = engine.host(request);
        this.workspaces = new Workspace.Pool(request.columns());
        this.metrics = new OpenMetrics(engine, request, host, survey, workspaces);
    }

    /** Scores one system's rows. */
    public Report score(Input input) {
        return score(input, null);
    }

    /** Scores one system's rows, and tells a listener each row's scores as they come. */
    public Report score(Input input, @Nullable RowListener listener) {
        return run(inputs -> {
            PeekedRows rows = inputs.of(input);
            Evaluation evaluation = checked(start(rows, 1, request.settings(request.ci(), request.html())), false);
            return ScoreReport.of(scoreAll(evaluation, rows, List.of(), 0, listener));
        });
    }

    /** Scores one row, at little more than its cost within a large input. It gives no warnings. */
    public RowScores scoreRow(Map<String, ?> row) {
        return guarded(() -> {
            RowSource one = new ListedRows("the text", List.of(row));
            Chunk chunk = Objects.requireNonNull(one.open().next(1));
            List<OpenMetric> open =
                    request.metrics().isEmpty() ? metrics.suiting(new PeekedRows(one), 1) : metrics.suiting(chunk);
            ShortWay way = shortWay;
            if (way == null || !way.metrics().equals(open)) {
                Evaluation evaluation = start(open, 1, request.settingsForOneRow());
                way = new ShortWay(open, evaluation, new RowFigures(evaluation.layout(), evaluation.settings()));
                // An evaluation with a pre-pass holds this row's counts, so it cannot serve the next row.
                shortWay = evaluation.needsPrepass() ? null : way;
                evaluation.prepare(one);
            }
            return way.evaluation().scoreRows(chunk, way.figures()::of).get(0);
        });
    }

    /**
     * Scores every candidate against every reference, as minimum Bayes risk decoding does. It gives no warnings.
     *
     * @return at {@code [i][j]}, the score of a row with candidate i and only reference j, or NaN if it has none
     * @throws UsageException unless the request has exactly one metric
     */
    public double[][] pairwise(List<String> candidates, List<String> references) {
        List<String> keys = keys();
        if (keys.size() != 1) {
            throw new UsageException("pairwise takes one metric, and the request has "
                    + (keys.isEmpty() ? "none" : String.join(", ", keys)) + ". Name one.");
        }
        return pairwise(keys.get(0), candidates, references);
    }

    /** Does the same for one key of several, or for a value such as {@code rouge1.recall}. */
    public double[][] pairwise(String key, List<String> candidates, List<String> references) {
        return guarded(() -> {
            List<String> known = new ArrayList<>();
            List<Map<String, String>> first = references.stream()
                    .limit(PeekedRows.ROWS)
                    .map(text -> Map.of("prediction", "", "references", text))
                    .toList();
            for (OpenMetric metric :
                    metrics.suiting(new ListedRows("the pairs", first).open().next(PeekedRows.ROWS))) {
                known.addAll(metric.figureNames());
                if (known.contains(key)) {
                    Evaluation evaluation = new Evaluation(
                            new RowLayout(List.of(metric), 1),
                            Request.builder().build().settingsForOneRow(),
                            host,
                            new Workspace.Pool(Map.of()));
                    if (survey != null) {
                        evaluation.prepare(survey.counts());
                    }
                    return new ScoreMatrix(evaluation, key, candidates, references, request.extraction()).scores();
                }
            }
            throw new UsageException(
                    "the request's metrics give no \"" + key + "\". They give: " + String.join(", ", known) + ".");
        });
    }

    /** Tests systems against the first, which is the baseline. Their rows pair by id where they have one, else by order. */
    public Comparison compare(List<Input> systems) {
        return compare(systems, null);
    }

    /** Does the same, and tells a listener each row's scores as they come, for one system after another. */
    public Comparison compare(List<Input> systems, @Nullable RowListener listener) {
        return run(inputs -> contest(inputs, systems, true, listener, Comparison::of));
    }

    /** Sorts systems by the first metric, and tests every pair. */
    public Ranking rank(List<Input> systems) {
        return rank(systems, null);
    }

    /** Does the same, and tells a listener each row's scores, with their differences from the first system given. */
    public Ranking rank(List<Input> systems, @Nullable RowListener listener) {
        return run(inputs -> contest(inputs, systems, false, listener, Ranking::of));
    }

    /** Measures how well each metric agrees with the labels in the field that {@link Request.Builder#human} names. */
    public Agreement agree(Input input) {
        return agree(input, null);
    }

    /** Does the same, and tells a listener each row's scores and label as they come. */
    public Agreement agree(Input input, @Nullable RowListener listener) {
        return guarded(() -> {
            String human = request.human();
            Request scoring = request.forAgreement(listener != null || request.perRow());
            try (OpenInputs inputs = new OpenInputs(scoring)) {
                PeekedRows rows = inputs.of(input);
                Evaluation evaluation = start(rows, 1, scoring.settings(false, false, human));
                RatedRows rated = new RatedRows(evaluation, human, request.html());
                ScoreReport report = ScoreReport.of(scoreAll(evaluation, rows, List.of(), 0, listener, rated));
                return new Agreement(report, new Findings(rated, report, host), human, engine.caller::inReport);
            }
        });
    }

    /** Shows how one row, counting from 1, comes by its scores. */
    public RowExplanation explain(Input input, long row) {
        return run(inputs -> {
            if (row < 1) {
                throw new UsageException("rows count from 1, so there is no row " + row + ".");
            }
            PeekedRows rows = inputs.of(input);
            return new RowExplanation(
                    start(rows, 1, request.settings(false, false)), rows, row, engine.caller::inReport);
        });
    }

    /**
     * Makes the first pass over a part of a corpus. A metric such as {@code bertscore:idf=true} needs one, and it gives
     * all parts one tokeniser for {@code bleu}.
     */
    public Survey survey(Input part) {
        return survey(part, 1, 1);
    }

    /** Does the same for a part that starts at a row and a line, from which an error then counts. */
    public Survey survey(Input part, long firstRow, long firstLine) {
        return run(inputs -> {
            PeekedRows rows = inputs.ofPart(part.placed(firstRow, firstLine), true);
            CorpusCounts counts = new CorpusCounts();
            List<String> defaultMetrics = List.of();
            if (rows.first() != null) {
                List<String> specs = metrics.specsFor(rows);
                counts.addOptions(metrics.optionsFor(rows, 1));
                counts.add(new Evaluation(
                                new RowLayout(metrics.of(specs), 1), request.settings(false, false), host, workspaces)
                        .count(rows, firstRow));
                defaultMetrics = request.metrics().isEmpty() ? specs : List.of();
            }
            counts.addPart(inputs.linesCounted(), defaultMetrics);
            return new Survey(counts);
        });
    }

    /** Scores a part of a corpus, which may have no rows. */
    public Partial tally(Input part) {
        return tally(part, null);
    }

    /** Scores a part of a corpus, and tells a listener each row's scores as they come. */
    public Partial tally(Input part, @Nullable RowListener listener) {
        return run(inputs -> {
            PeekedRows rows = inputs.ofPart(part, false);
            Evaluation evaluation =
                    surveyed(checked(start(rows, 1, request.settings(request.ci(), request.html())), false));
            return new Partial(evaluation.tally(
                    rows,
                    Math.max(1, part.firstRow),
                    part.firstRow > 0,
                    sinks(evaluation, List.of(), 0, listener, null)));
        });
    }

    /**
     * Scores a part whose place is known, so that its rows keep their numbers and it can be added in any order.
     *
     * @param firstRow 1 plus the {@link Survey#rows} of the parts before it
     * @param firstLine 1 plus the {@link Survey#lines} of the earlier parts of the same file
     */
    public Partial tally(Input part, long firstRow, long firstLine, @Nullable RowListener listener) {
        return tally(part.placed(firstRow, firstLine), listener);
    }

    /** Reports on the sum of a corpus's parts, as {@link #score} would on the whole. */
    public Report report(Partial sum) {
        return guarded(() -> {
            Evaluation evaluation = checked(evaluationOf(sum), false);
            // The page explains rows, for which the metrics need what the first pass found.
            return ScoreReport.of(reporter(
                    request.html() ? surveyed(evaluation) : evaluation, sum.tallies.asWhole(evaluation.shape()), null));
        });
    }

    /** Returns the sums that the scores come from, such as BLEU's {@code matches2}, by metric key and then by name. */
    public Map<String, Map<String, Double>> statistics(Partial sum) {
        return guarded(() -> {
            Evaluation evaluation = evaluationOf(sum);
            Tally whole = sum.tallies.asWhole(evaluation.shape());
            QuestionCredits.addTo(whole, evaluation);
            return evaluation.layout().named(whole.corpus().sums());
        });
    }

    /** Returns the report's keys, such as {@code bleu} and {@code mrr@10}. It is empty if the rows' fields decide them. */
    public List<String> keys() {
        return guarded(() -> metrics.requested().stream().map(OpenMetric::key).toList());
    }

    /** Returns the fields that the request's metrics may read, such as {@code prediction}. It is empty if it names none. */
    public List<String> fields() {
        return guarded(() -> metrics.requested().stream()
                .flatMap(metric -> Stream.concat(
                        metric.descriptor().requiredFields().stream(), metric.descriptor().optionalFields().stream()))
                .map(Field::name)
                .distinct()
                .toList());
    }

    /**
     * Cuts a file into parts of about {@code bytes}, each of which reads only its own: JSON Lines between lines, and Parquet
     * between row groups. Any other file is one part. The same arguments give the same parts, on any machine.
     */
    public List<Input> split(Source file, long bytes) {
        if (bytes < 1) {
            throw new UsageException("a part cannot have " + bytes + " bytes. Give a size above 0.");
        }
        return run(inputs -> inputs.split(file, bytes));
    }

    /** Closes the metrics, as soon as the runs in progress have ended. The engine keeps their models for a while. */
    @Override
    public void close() {
        engine.evaluators.remove(this);
        metrics.close();
    }

    boolean hasModel() {
        return metrics.requested().stream().anyMatch(OpenMetric::hasModel);
    }

    private <T> T contest(
            OpenInputs inputs,
            List<Input> given,
            boolean hasBaseline,
            @Nullable RowListener listener,
            BiFunction<Reporter, List<String>, T> report)
            throws IOException {
        List<String> names;
        RowSource rows;
        RowLayout layout;
        int firstGiven = 0;
        if (request.models().isEmpty()) {
            List<OpenInputs.Entrant> asGiven = inputs.systems(given);
            List<OpenInputs.Entrant> systems = hasBaseline ? asGiven : OpenInputs.inOrderOfName(asGiven);

            PeekedRows paired = inputs.paired(systems);
            names = systems.stream().map(OpenInputs.Entrant::name).toList();
            firstGiven = names.indexOf(asGiven.get(0).name());
            rows = paired;
            layout = new RowLayout(metrics.suiting(paired, names.size()), names.size());
        } else {
            names = List.copyOf(request.models().keySet());
            if (names.size() < 2 || given.size() != 1 || request.systemsFrom() != null) {
                throw new UsageException(Message.of(
                        "give ", Message.setting("models"), " two models or more, and one input for all to score."));
            }
            rows = new RepeatedRows(inputs.of(given.get(0)), names.size());
            layout = new RowLayout(metrics.ofModels(request.models().values()));
        }
        Settings settings = request.settings(true, hasBaseline && request.html());
        Evaluation evaluation = checked(new Evaluation(layout, settings, host, workspaces), hasBaseline);
        return report.apply(scoreAll(evaluation, rows, names, firstGiven, listener), names);
    }

    /** Scores a whole input, after any pre-pass. {@code names} is empty if there is only one system. */
    private Reporter scoreAll(
            Evaluation evaluation,
            RowSource rows,
            List<String> names,
            int baseline,
            @Nullable RowListener listener,
            RowSink... more)
            throws IOException {
        List<Object> perRow = request.perRow() ? new ArrayList<>() : null;
        List<RowSink> sinks = sinks(evaluation, names, baseline, listener, perRow);
        sinks.addAll(List.of(more));
        evaluation.prepare(rows);
        return reporter(evaluation, evaluation.tally(rows, 1, true, sinks), perRow);
    }

    private Evaluation start(PeekedRows rows, int systems, Settings settings) throws IOException {
        return start(metrics.suiting(rows, systems), systems, settings);
    }

    private Evaluation start(List<OpenMetric> open, int systems, Settings settings) {
        Evaluation evaluation = new Evaluation(new RowLayout(open, systems), settings, host, workspaces);
        if (survey != null && systems == 1) {
            evaluation.prepare(survey.counts());
        }
        return evaluation;
    }

    private Evaluation evaluationOf(Partial sum) {
        return start(metrics.asStored(sum.tallies.shape().specs()), 1, request.settings(request.ci(), request.html()));
    }

    private Evaluation checked(Evaluation evaluation, boolean hasBaseline) {
        request.gates()
                .check(evaluation.layout().metrics(), hasBaseline, !request.by().isEmpty());
        return evaluation;
    }

    private static Evaluation surveyed(Evaluation evaluation) {
        if (evaluation.needsPrepass()) {
            throw new UsageException(
                    "a metric needs counts from the whole corpus, which one part cannot give. Survey each part, and open the evaluator with the sum.");
        }
        return evaluation;
    }

    private Reporter reporter(Evaluation evaluation, Tally tally, @Nullable List<?> perRow) {
        return new Reporter(evaluation, tally, request.gates(), perRow, engine.caller::inReport);
    }

    /** Returns what hands each row's scores to a listener, a list and the page. One system has no names. */
    private List<RowSink> sinks(
            Evaluation evaluation,
            List<String> names,
            int baseline,
            @Nullable RowListener listener,
            @Nullable List<Object> perRow)
            throws IOException {
        List<RowSink> sinks = new ArrayList<>();
        if (listener == null && perRow == null && !request.html()) {
            return sinks;
        }
        RowFigures figures = new RowFigures(evaluation.layout(), evaluation.settings(), names, baseline);
        if (listener != null) {
            sinks.add(listener instanceof RowWriter writer ? figures.to(writer) : figures.to(listener::accept));
        }
        if (perRow != null) {
            sinks.add(figures.to(row -> perRow.add(row.toMap())));
        }
        if (request.html() && evaluation.settings().human() == null) {
            // Among several systems, only a comparison has the settings of a page: a ranking plots no differences.
            boolean hasBaseline = !names.isEmpty() && evaluation.settings().page();
            long corpusRows = survey == null || !names.isEmpty() ? 0 : survey.rows();
            sinks.add(new PageRowSink(evaluation, figures::of, hasBaseline, corpusRows));
        }
        return sinks;
    }

    private interface Run<T> {
        T on(OpenInputs inputs) throws IOException;
    }

    private interface Work<T> {
        T get() throws IOException;
    }

    private <T> T run(Run<T> run) {
        return guarded(() -> {
            try (OpenInputs inputs = new OpenInputs(request)) {
                return run.on(inputs);
            }
        });
    }

    /** Keeps the metrics open meanwhile, and turns every failure into one of the API's. */
    private <T> T guarded(Work<T> work) {
        try (OpenMetrics.Hold hold = metrics.hold()) {
            return work.get();
        } catch (AssayException e) {
            throw engine.caller.translate(e);
        } catch (UncheckedIOException e) {
            throw failure(Objects.requireNonNull(e.getCause()));
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static EnvironmentException failure(IOException cause) {
        return new EnvironmentException(
                "reading or writing failed: " + cause + ". Check the disk and the paths.", cause);
    }
}

package dev.assay.python;

import dev.assay.Engine;
import dev.assay.Evaluator;
import dev.assay.Format;
import dev.assay.InputException;
import dev.assay.Outcome;
import dev.assay.Partial;
import dev.assay.Report;
import dev.assay.Request;
import dev.assay.RowListener;
import dev.assay.Setting;
import dev.assay.Survey;
import dev.assay.api.Message;
import dev.assay.api.Progress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The evaluators that Python has opened, and what it can ask of them. */
final class Session {
    private final Pipe pipe;
    private final Progress progress;
    private final Map<List<Path>, Engine> enginesByPlugins = new HashMap<>();
    private final Map<Long, Evaluator> evaluators = new HashMap<>();

    Session(Pipe pipe, Progress progress) {
        this.pipe = pipe;
        this.progress = progress;
    }

    void answer(Call call) {
        switch (call.members.text("do")) {
            case "open" -> open(call);
            case "close" -> close(call);
            case "row-scores" -> rowScores(call);
            case "pairwise" -> pairwise(call);
            case "config-settings" -> done(call.config().settings(call.request()), Pipe.NOTHING);
            case "config-paths" ->
                done(Map.of("paths", call.config().paths(call.members.text("member"))), Pipe.NOTHING);
            case "score" -> reply(call, evaluator(call).score(call.input(), rowWriter(call)));
            case "compare" -> reply(call, evaluator(call).compare(call.inputs("inputs"), rowWriter(call)));
            case "rank" -> reply(call, evaluator(call).rank(call.inputs("inputs"), rowWriter(call)));
            case "agree" -> reply(call, evaluator(call).agree(call.input(), rowWriter(call)));
            case "report" -> reply(call, evaluator(call).report(Partial.fromBytes(call.nextPart())));
            case "statistics" -> done(evaluator(call).statistics(Partial.fromBytes(call.nextPart())), Pipe.NOTHING);
            case "tally" ->
                reply(
                        call.firstRow().isPresent()
                                ? evaluator(call)
                                        .tally(call.input(), call.firstRow().get(), 1, null)
                                : evaluator(call).tally(call.input()));
            case "add-partials" -> reply(Partial.fromBytes(call.nextPart()).plus(Partial.fromBytes(call.nextPart())));
            case "survey" ->
                reply(evaluator(call).survey(call.input(), call.firstRow().orElse(1L), 1));
            case "add-surveys" -> reply(Survey.fromBytes(call.nextPart()).plus(Survey.fromBytes(call.nextPart())));
            default -> throw new IllegalArgumentException(call.members.text("do"));
        }
    }

    private @Nullable RowListener rowWriter(Call call) {
        return call.members.has("rows") ? RowListener.writing(pipe.data(), Format.JSON) : null;
    }

    private void open(Call call) {
        Evaluator evaluator = enginesByPlugins
                .computeIfAbsent(call.paths("plugins"), this::engine)
                .open(request(call.request()), call.members.has("survey") ? Survey.fromBytes(call.nextPart()) : null);
        evaluators.put(call.members.count("evaluator"), evaluator);
        List<String> forReports = Stream.of(Setting.values())
                .filter(setting -> !setting.shapesRowScores())
                .map(Setting::key)
                .toList();
        done(Map.of("keys", evaluator.keys(), "fields", evaluator.fields(), "for_reports", forReports), Pipe.NOTHING);
    }

    /** Every setting is a keyword, also those that a request in JSON may not have. */
    private static Request request(Map<String, ?> keywords) {
        List<Setting> others =
                Stream.of(Setting.values()).filter(setting -> !setting.inJson()).toList();
        Request.Builder request =
                Request.fromMap(keywords, others.stream().map(Setting::key).toArray(String[]::new)).toBuilder();
        others.forEach(setting -> request.set(setting, keywords.get(setting.key())));
        return request.build();
    }

    private Engine engine(List<Path> plugins) {
        Engine.Builder engine =
                Engine.builder().terms(Session::keyword).progress(progress).metric(new FunctionMetric(pipe));
        plugins.forEach(engine::plugins);
        return engine.pluginsFromEnvironment().build();
    }

    /** Spells a setting as a Python caller gives it. The flags that name inputs and plugins are keywords too. */
    private static String keyword(Message.Mention mention) {
        return Setting.of(mention)
                .map(setting -> setting.key()
                        + setting.literal(mention).map("="::concat).orElse(""))
                .orElse(mention.name() + "=");
    }

    private void close(Call call) {
        for (Object id : call.members.list("evaluators")) {
            Evaluator evaluator = evaluators.remove(((Number) id).longValue());
            if (evaluator != null) {
                evaluator.close();
            }
        }
        done(Map.of(), Pipe.NOTHING);
    }

    /** A training loop makes this call at every step, so its scores go back as bare doubles. */
    private void rowScores(Call call) {
        String key = call.members.text("key");
        ByteBuffer scores = ByteBuffer.allocate(Double.BYTES * (int) call.members.count("count"))
                .order(ByteOrder.nativeOrder());
        try {
            Report report = evaluator(call).score(call.input(), row -> scores.putDouble(row.score(key)));
            done(aboutRows(report.warnings()), scores.array());
        } catch (InputException e) {
            if (scores.hasRemaining() || scores.capacity() == 0) {
                throw e;
            }
            // A batch in which no row has a score gets no report, but must not end the training.
            Map<String, ?> warning = Map.of(
                    "code",
                    "undefined-row",
                    "message",
                    String.valueOf(e.getMessage()),
                    "count",
                    call.members.count("count"),
                    "rows",
                    List.of(1));
            done(Map.of("warnings", List.of(warning)), scores.array());
        }
    }

    private void pairwise(Call call) {
        List<String> references = call.members.texts("references");
        double[][] matrix =
                evaluator(call).pairwise(call.members.text("key"), call.members.texts("candidates"), references);
        ByteBuffer scores = ByteBuffer.allocate(Double.BYTES * matrix.length * references.size())
                .order(ByteOrder.nativeOrder());
        DoubleBuffer cells = scores.asDoubleBuffer();
        for (double[] line : matrix) {
            cells.put(line);
        }
        done(Map.of(), scores.array());
    }

    /** A warning that names no row is about the corpus's score, which the caller did not ask for. */
    private static Map<String, ?> aboutRows(List<? extends Report.Warning> warnings) {
        List<Object> kept = new ArrayList<>();
        for (Report.Warning warning : warnings) {
            if (!warning.rows().isEmpty()) {
                kept.add(describe(warning, warning.message()));
            }
        }
        return kept.isEmpty() ? Map.of() : Map.of("warnings", kept);
    }

    private static Map<String, ?> describe(Report.Warning warning, String message) {
        return Map.of("code", warning.code(), "message", message, "count", warning.count(), "rows", warning.rows());
    }

    /** Sends every form at once, so that the result outlives the worker and can be pickled. */
    private void reply(Call call, Outcome outcome) {
        Map<String, String> forms = new LinkedHashMap<>();
        for (Format format : Format.values()) {
            boolean wanted = format == Format.HTML
                    ? call.members.has("html")
                    : format != Format.JUNIT || !outcome.gates().isEmpty();
            if (wanted) {
                forms.put(format.name().toLowerCase(Locale.ROOT), outcome.render(format));
            }
        }
        List<?> warnings = outcome.warnings().stream()
                .map(warning -> describe(warning, warning.describe()))
                .toList();
        done(Map.of("forms", forms, "warnings", warnings), Pipe.NOTHING);
    }

    private void reply(Partial partial) {
        done(Map.of("rows", partial.rows()), partial.toBytes());
    }

    private void reply(Survey survey) {
        done(Map.of("rows", survey.rows()), survey.toBytes());
    }

    private void done(Map<String, ?> members, byte[] data) {
        pipe.send(Pipe.Kind.DONE, members, data);
    }

    private Evaluator evaluator(Call call) {
        return Objects.requireNonNull(evaluators.get(call.members.count("evaluator")), "evaluator");
    }
}

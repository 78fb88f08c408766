package dev.assay.python;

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
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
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
    private static final long LONG_CALL_NANOS = 1_000_000_000;

    private final Pipe pipe;
    private final Engines engines;
    private final Map<Long, Evaluator> evaluators = new HashMap<>();
    private @Nullable Outcome unrendered;

    /** The last sum of partial results, under Python's number for it, so that it need not be sent to be added to. */
    private SoftReference<Map<Long, Partial>> lastSum = new SoftReference<>(Map.of());

    Session(Pipe pipe, Engines engines) {
        this.pipe = pipe;
        this.engines = engines;
    }

    void answer(Call call) {
        Outcome latest = unrendered;
        unrendered = null;
        switch (call.members.text("do")) {
            case "forms" -> done(forms(Objects.requireNonNull(latest), false), Pipe.NOTHING);
            case "trust" -> trust(call);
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
            case "add-partials" -> addPartials(call);
            case "survey" ->
                reply(evaluator(call).survey(call.input(), call.firstRow().orElse(1L), 1));
            case "add-surveys" -> reply(Survey.fromBytes(call.nextPart()).plus(Survey.fromBytes(call.nextPart())));
            default -> throw new IllegalArgumentException(call.members.text("do"));
        }
    }

    private @Nullable RowListener rowWriter(Call call) {
        return call.members.has("rows") ? RowListener.writing(pipe.data(), Format.JSON) : null;
    }

    /** Downloads trust the certificates that Python does, unless the user gave Java a store. */
    private void trust(Call call) {
        call.members
                .find("store", String.class)
                .ifPresent(store -> System.getProperties().putIfAbsent("javax.net.ssl.trustStore", store));
        done(Map.of(), Pipe.NOTHING);
    }

    private void open(Call call) {
        Request request = request(call.request());
        Evaluator evaluator = engines.with(call.paths("plugins"))
                .open(request, call.members.has("survey") ? Survey.fromBytes(call.nextPart()) : null);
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

    /** The result of a long call gets all its forms at once. They cost little beside it, and are then safe from a kill. */
    private void reply(Call call, Outcome outcome) {
        List<?> warnings = outcome.warnings().stream()
                .map(warning -> describe(warning, warning.describe()))
                .toList();
        if (call.members.has("html") || System.nanoTime() - call.started > LONG_CALL_NANOS) {
            done(Map.of("forms", forms(outcome, call.members.has("html")), "warnings", warnings), Pipe.NOTHING);
        } else {
            unrendered = outcome;
            Map<String, String> json = Map.of("json", outcome.render(Format.JSON));
            done(Map.of("forms", json, "warnings", warnings, "later", true), Pipe.NOTHING);
        }
    }

    private static Map<String, String> forms(Outcome outcome, boolean html) {
        Map<String, String> forms = new LinkedHashMap<>();
        for (Format format : Format.values()) {
            if (format == Format.HTML
                    ? html
                    : format != Format.JUNIT || !outcome.gates().isEmpty()) {
                forms.put(format.name().toLowerCase(Locale.ROOT), outcome.render(format));
            }
        }
        return forms;
    }

    /** Adds parts to the last sum, or else to each other. The reply is empty if that sum is not the one that is meant. */
    private void addPartials(Call call) {
        Map<Long, Partial> held = Objects.requireNonNullElse(lastSum.get(), Map.of());
        Partial sum =
                call.members.has("onto") ? held.get(call.members.count("onto")) : Partial.fromBytes(call.nextPart());
        if (sum == null) {
            done(Map.of(), Pipe.NOTHING);
            return;
        }
        for (long i = 0; i < call.members.count("more"); i++) {
            sum = sum.plus(Partial.fromBytes(call.nextPart()));
        }
        lastSum = new SoftReference<>(Map.of(call.members.count("sum"), sum));
        done(Map.of("rows", sum.rows()), call.members.isTrue("store") ? sum.toBytes() : Pipe.NOTHING);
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

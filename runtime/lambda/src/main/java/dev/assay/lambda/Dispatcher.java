package dev.assay.lambda;

import dev.assay.Engine;
import dev.assay.Evaluator;
import dev.assay.Input;
import dev.assay.Outcome;
import dev.assay.Request;
import dev.assay.Terms;
import dev.assay.api.AssayException;
import dev.assay.api.UsageException;
import dev.assay.wire.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers a payload according to its kind. */
final class Dispatcher {
    /** Lambda's limit on a request and on a response. */
    private static final int MOST_BYTES = 6 << 20;

    private interface Evaluation {
        Outcome by(Evaluator evaluator) throws IOException;
    }

    private final Config config;
    private final Engine engine;
    private final Storage storage;
    private final Outbox outbox;
    private final Uploads uploads;
    private final FanOut.Tools tools;

    Dispatcher(Config config) {
        this.config = config;
        this.engine = Engine.builder()
                .terms(Terms.JSON)
                .pluginsFromEnvironment()
                .allowModels(config.models())
                .build();
        Aws aws = new Aws();
        this.storage = new Storage(aws);
        this.outbox = new Outbox(config, aws, storage);
        Publisher publisher = new Publisher(storage, outbox);
        UploadScorer scorer = new UploadScorer(storage, engine, publisher, config.fanOutBytes());
        this.uploads = new Uploads(config, storage, publisher, scorer, new StateMachine(config, aws, storage));
        this.tools = new FanOut.Tools(config, storage, engine, scorer, publisher);
    }

    byte[] answer(InputStream input, Invocation invocation) throws IOException {
        byte[] payload = input.readNBytes(MOST_BYTES + 1);
        if (payload.length > MOST_BYTES) {
            return tooLarge("the request is larger than Lambda's limit of 6 MB. Upload the rows to S3 instead.");
        }
        Map<String, Object> answer;
        try {
            answer = dispatch(Wire.read(payload, "the request"), invocation);
        } catch (AssayException e) {
            answer = Map.of("error", Errors.describe(e));
            invocation.log().outcome(answer, Map.of());
        }
        byte[] bytes = Wire.write(answer);
        return bytes.length <= MOST_BYTES
                ? bytes
                : tooLarge("the answer is larger than Lambda's limit of 6 MB. Drop \"per_row\", or upload the rows"
                        + " to S3 and read the report there.");
    }

    private Map<String, Object> dispatch(Map<String, @Nullable Object> payload, Invocation invocation)
            throws IOException {
        if (Notifications.isTick(payload)) {
            outbox.sweep(invocation.log());
            return Map.of();
        }
        if (Notifications.isEvent(payload)) {
            return new Events(uploads, invocation).handle(Notifications.event(payload));
        }
        if (payload.containsKey("step") && payload.containsKey("run")) {
            return FanOut.step(tools, payload, invocation);
        }
        if (Contests.isRequest(payload)) {
            Request request = request(payload, Contests.MEMBERS);
            return evaluate(
                    request,
                    invocation,
                    evaluator -> new Contests(storage, invocation.deadline()).run(evaluator, request, payload));
        }
        if (Uploads.isRequest(payload)) {
            return uploads.answer(payload, invocation);
        }
        // List the other kinds' members too, so that a misspelt "input" or "rank" gets a suggestion.
        Request request = request(
                payload,
                Stream.concat(Uploads.MEMBERS.stream(), Contests.MEMBERS.stream())
                        .toList());
        Input rows = request.input();
        return evaluate(request, invocation, evaluator -> evaluator.score(rows));
    }

    private Request request(Map<String, @Nullable Object> payload, List<String> ownMembers) {
        Map<String, @Nullable Object> members = config.withDefaultMetrics(payload);

        return Request.fromMap(members, ownMembers.stream().distinct().toArray(String[]::new));
    }

    private Map<String, Object> evaluate(Request request, Invocation invocation, Evaluation evaluation)
            throws IOException {
        try (Evaluator evaluator = open(
                request.toBuilder().checkpoint(invocation.deadline()::check).build())) {
            Map<String, Object> report = evaluation.by(evaluator).toMap();
            invocation.log().outcome(report, Map.of());
            return report;
        }
    }

    private Evaluator open(Request request) {
        try {
            return engine.open(request);
        } catch (UsageException e) {
            throw config.modelFunction() == null
                    ? e
                    : new UsageException(
                            e.getMessage() + " For a metric that needs a model, call " + config.modelFunction() + ".");
        }
    }

    private static byte[] tooLarge(String message) {
        return Wire.write(Map.of("error", new TreeMap<>(Map.of("code", "too-large", "message", message))));
    }
}

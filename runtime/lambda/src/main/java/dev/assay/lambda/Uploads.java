package dev.assay.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.Request;
import dev.assay.api.AssayException;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Turns an event or a request into an order, and scores it here or hands it to the state machine. */
final class Uploads {
    private static final int LONGEST_KEY = 1024;
    static final List<String> PLACES = List.of("input", "output");

    private final Config config;
    private final Storage storage;
    private final Publisher publisher;
    private final UploadScorer scorer;
    private final StateMachine stateMachine;

    Uploads(Config config, Storage storage, Publisher publisher, UploadScorer scorer, StateMachine stateMachine) {
        this.config = config;
        this.storage = storage;
        this.publisher = publisher;
        this.scorer = scorer;
        this.stateMachine = stateMachine;
    }

    static boolean isRequest(Map<String, @Nullable Object> payload) {
        return PLACES.stream().anyMatch(payload::containsKey);
    }

    /**
     * Deals with an upload that an event names, and returns whether that took work.
     *
     * @param first whether it has all of the call's time, so that a retry could do no better
     */
    boolean notice(Upload upload, Invocation invocation, boolean first) throws IOException {
        Location output = usualOutput(upload.location());
        if (output.bucket().equals(upload.location().bucket())) {
            throw new PassingFault("the event is from the output bucket, where each report would set off another");
        }
        Optional<Storage.Found> found = storage.find(upload);
        if (found.isEmpty()) {
            invocation.log().note("replaced", Map.of("upload", upload.location().toString()));
            return false;
        }
        Order order = new Order(found.get().upload(), found.get().size(), output, Map.of());
        try {
            order = order.withMembers(config.withDefaultMetrics(FolderRequests.nearest(storage, upload.location())));
            if (publisher.isSettled(order)) {
                invocation.log().note("stale", order.facts());
                return false;
            }
            run(order, order.id(), invocation);
        } catch (AssayException e) {
            if (e instanceof Deadline.Reached && !first) {
                throw new PassingFault("earlier uploads of the event left no time for " + upload.location());
            }
            publisher.refuse(order, Errors.describe(e), invocation.log());
        }
        return true;
    }

    /** Answers a request that has {@code input}. It is scored even if it was before. */
    Map<String, Object> answer(Map<String, @Nullable Object> payload, Invocation invocation) throws IOException {
        if (Request.fromMap(payload, PLACES.toArray(String[]::new)).rows().isPresent()) {
            throw new UsageException("the request has \"rows\" beside \"input\" or \"output\". Give one or the other.");
        }
        Location input = Location.parse(payload.get("input"), "input");
        Location output = payload.get("output") == null
                ? usualOutput(input)
                : Location.parse(payload.get("output"), "output").asFolder();
        Storage.Found found = findRequested(input);
        Order order = new Order(found.upload(), found.size(), output, Map.of());
        try {
            Map<String, @Nullable Object> members = new LinkedHashMap<>(
                    Config.namesMetrics(payload) ? Map.of() : FolderRequests.nearest(storage, input));
            payload.forEach((name, value) -> {
                if (value != null && !PLACES.contains(name) && !value.equals(List.of())) {
                    members.put(name, value);
                }
            });
            order = order.withMembers(config.withDefaultMetrics(members));
            return run(order, Order.digest(List.of(order.id(), invocation.id())), invocation);
        } catch (AssayException e) {
            return publisher.refuse(order, Errors.describe(e), invocation.log());
        }
    }

    private Map<String, Object> run(Order order, String name, Invocation invocation) throws IOException {
        int excess = order.page().key().getBytes(UTF_8).length - LONGEST_KEY;
        if (excess > 0) {
            throw new UsageException("the results' keys would pass S3's limit of " + LONGEST_KEY
                    + " bytes. Make the key " + excess + " bytes shorter.");
        }
        if (config.modelFunction() != null && scorer.needsModelFunction(order)) {
            return stateMachine.start(order, name, config.modelFunction(), invocation.log());
        }
        if (config.stateMachine() != null && scorer.isWorthSplitting(order)) {
            return stateMachine.start(order, name, invocation.functionArn(), invocation.log());
        }
        return scorer.score(order, invocation);
    }

    private Storage.Found findRequested(Location input) {
        if (input.isFolder()) {
            throw new UsageException(input + " is a folder. Give \"input\" the key of one file.");
        }
        try {
            return storage.find(Upload.latest(input))
                    .orElseThrow(() -> new UsageException("there is no " + input + ". Check \"input\"."));
        } catch (S3Exception e) {
            if (e.statusCode() == 403) {
                throw new UsageException("the function may not read " + input + ". Use the stack's input bucket.");
            }
            throw e;
        }
    }

    private Location usualOutput(Location input) {
        return new Location(Config.require(config.outputBucket(), "ASSAY_OUTPUT_BUCKET"), input.key() + "/");
    }
}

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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns an event or a request into an order, and scores it here or hands it to the state machine. */
final class Uploads {
    private static final int LONGEST_KEY = 1024;
    private static final List<String> PLACES = List.of("input", "output");

    /** The members of a request for a file that are not the engine's. */
    static final List<String> MEMBERS =
            Stream.concat(PLACES.stream(), Order.OWN_MEMBERS.stream()).toList();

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
        return MEMBERS.stream().anyMatch(payload::containsKey);
    }

    /**
     * Deals with an upload that an event names, and returns whether that took work.
     *
     * @param first whether it has all of the call's time, so that a retry could do no better
     */
    boolean notice(Upload upload, Invocation invocation, boolean first) throws IOException {
        Location place = upload.location();
        if (config.isWrittenTo(place.bucket())) {
            throw new PassingFault("the event is from an output bucket, where each report would set off another");
        }
        if (Names.isMarker(place) && !Names.isSuccess(place)) {
            return passOver("marker", place, invocation);
        }
        Rules rules = Rules.nearest(storage, config, place);
        if (rules.namesAsGold(place)) {
            return passOver("gold", place, invocation);
        }
        if (rules.isDataset() != Names.isSuccess(place)) {
            return passOver(rules.isDataset() ? "part" : "marker", place, invocation);
        }
        Optional<StoredFile> found = storage.find(upload);
        if (found.isEmpty()) {
            return passOver("replaced", place, invocation);
        }
        // Until a folder is listed, its marker stands for it in any error.
        Order order = new Order(Corpus.of(found.get()), usualOutput(rules.isDataset() ? place.parent() : place));
        try {
            if (rules.isDataset()) {
                Corpus folder = Corpus.named(storage, place.parent().toString(), Rules.DATASET, invocation.deadline());
                if (!publisher.isCurrent(order)) {
                    // A job that writes the folder again takes the marker away first, so the listing may be half new.
                    return passOver("replaced", place, invocation);
                }
                order = new Order(folder.announcedBy(upload), order.output());
            }
            order = order.withRequest(Map.of(), rules.file());
            order = order.withRequest(config.withDefaultMetrics(rules.members()), rules.file());
            order = order.with(Companions.find(storage, order.members(), invocation.deadline()));
            if (publisher.settle(order, invocation)) {
                return false;
            }
            run(order, order.id(), invocation);
        } catch (AssayException e) {
            if (e instanceof Deadline.Reached && !first) {
                throw new PassingFault("earlier uploads of the event left no time for " + place);
            }
            publisher.refuse(order, Errors.describe(e), invocation);
        }
        return true;
    }

    /** Answers a request that has {@code input}. It is scored even if it was before. */
    Map<String, Object> answer(Map<String, @Nullable Object> payload, Invocation invocation) throws IOException {
        if (Request.fromMap(payload, MEMBERS.toArray(String[]::new)).rows().isPresent()) {
            throw new UsageException("the request has \"rows\" beside \""
                    + MEMBERS.stream().filter(payload::containsKey).findFirst().orElseThrow()
                    + "\", which is for files in S3. Give one or the other.");
        }
        Location wanted = payload.get("output") == null ? null : Location.parse(payload.get("output"), "output");
        Corpus input = Corpus.named(storage, payload.get("input"), "input", invocation.deadline());
        Location place = input.whole().location();
        Order order = new Order(input, wanted == null ? usualOutput(place) : wanted.asFolder());
        try {
            Rules rules = Config.namesMetrics(payload) ? Rules.NONE : Rules.nearest(storage, config, place);
            Map<String, @Nullable Object> members = new LinkedHashMap<>(rules.members());
            payload.forEach((name, value) -> {
                if (value != null && !PLACES.contains(name) && !value.equals(List.of())) {
                    members.put(name, value);
                }
            });
            order = order.withRequest(config.withDefaultMetrics(members), rules.file());
            order = order.with(Companions.find(storage, members, invocation.deadline()));
            return run(order, Digest.of(List.of(order.id(), invocation.id())), invocation);
        } catch (AssayException e) {
            return publisher.refuse(order, Errors.describe(e), invocation);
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

    private static boolean passOver(String why, Location place, Invocation invocation) {
        invocation.log().note(why, Map.of("upload", place.toString()));
        return false;
    }

    private Location usualOutput(Location input) {
        return new Location(Config.require(config.outputBucket(), "ASSAY_OUTPUT_BUCKET"), input.key()).asFolder();
    }
}

package dev.assay.lambda;

import dev.assay.Evaluator;
import dev.assay.Input;
import dev.assay.Outcome;
import dev.assay.Request;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares or ranks the systems of a direct request. The outcome is the answer, and nothing is written to S3. */
final class Contests {
    private static final String SYSTEMS = "systems";
    private static final String RANK = "rank";
    private static final String INPUT = "input";
    static final List<String> MEMBERS = List.of(SYSTEMS, RANK, INPUT, Companions.REFERENCES, Companions.QRELS);
    private static final String SHAPE =
            "\"systems\" must be an array of objects, each with a \"name\" and either \"rows\" or \"input\".";

    private final Storage storage;
    private final Downloads downloads;
    private final Deadline deadline;

    Contests(Storage storage, Deadline deadline) {
        this.storage = storage;
        this.downloads = new Downloads(storage);
        this.deadline = deadline;
    }

    static boolean isRequest(Map<String, @Nullable Object> payload) {
        return Stream.of(SYSTEMS, RANK, "systems_from").anyMatch(member -> payload.get(member) != null);
    }

    Outcome run(Evaluator evaluator, Map<String, @Nullable Object> payload) throws IOException {
        if (!(Objects.requireNonNullElse(payload.get(RANK), false) instanceof Boolean ranked)) {
            throw new UsageException("the request's \"rank\" must be true or false.");
        }
        List<Input> systems = Companions.find(storage, payload, deadline).around(systems(payload), downloads);
        return downloads.unbroken(() -> ranked ? evaluator.rank(systems) : evaluator.compare(systems));
    }

    private List<Input> systems(Map<String, @Nullable Object> payload) {
        if (payload.get(SYSTEMS) == null) {
            return List.of(rows(payload, "give \"systems\", or \"systems_from\" with either \"rows\" or \"input\"."));
        }
        if (payload.get("rows") != null || payload.get(INPUT) != null) {
            throw new UsageException(
                    "the request has \"systems\" beside \"rows\" or \"input\". Give one or the other.");
        }
        if (!(payload.get(SYSTEMS) instanceof List<?> listed)) {
            throw new UsageException(SHAPE);
        }
        return listed.stream().map(this::system).toList();
    }

    private Input system(@Nullable Object entry) {
        if (!(entry instanceof Map<?, ?> system)
                || !Set.of("name", "rows", INPUT).containsAll(system.keySet())) {
            throw new UsageException(SHAPE);
        }
        Object name = system.get("name");
        if (name != null && !(name instanceof String)) {
            throw new UsageException(SHAPE);
        }
        Input rows = rows(system, SHAPE);
        return name == null ? rows : rows.named(name.toString());
    }

    private Input rows(Map<?, ?> owner, String complaint) {
        Object inline = owner.get("rows");
        if ((inline == null) == (owner.get(INPUT) == null)) {
            throw new UsageException(complaint);
        }
        return inline == null
                ? downloads.input(Corpus.named(storage, owner.get(INPUT), INPUT, deadline))
                : Request.fromMap(Map.of("rows", inline)).input();
    }
}

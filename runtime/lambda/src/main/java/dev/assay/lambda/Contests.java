package dev.assay.lambda;

import dev.assay.Evaluator;
import dev.assay.Input;
import dev.assay.Outcome;
import dev.assay.Request;
import dev.assay.RequestFile;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares or ranks the systems of a direct request, or holds its metrics against people's labels. The outcome is the
 * answer, and nothing is written to S3.
 */
final class Contests {
    private static final String SYSTEMS = "systems";
    private static final String RANK = "rank";
    private static final String HUMAN = "human";
    private static final String INPUT = "input";
    static final List<String> MEMBERS = List.of(RANK, INPUT, RequestFile.REFERENCES, RequestFile.QRELS);

    private final Storage storage;
    private final Downloads downloads;
    private final Deadline deadline;

    Contests(Storage storage, Deadline deadline) {
        this.storage = storage;
        this.downloads = new Downloads(storage);
        this.deadline = deadline;
    }

    static boolean isRequest(Map<String, @Nullable Object> payload) {
        return Stream.of(SYSTEMS, RANK, HUMAN, "systems_from", "models")
                .anyMatch(member -> payload.get(member) != null);
    }

    Outcome run(Evaluator evaluator, Request request, Map<String, @Nullable Object> payload) throws IOException {
        if (!(Objects.requireNonNullElse(payload.get(RANK), false) instanceof Boolean ranked)) {
            throw new UsageException("the request's \"rank\" must be true or false.");
        }
        if (payload.get(HUMAN) != null) {
            return agree(evaluator, request, payload, ranked);
        }
        List<Input> systems = Companions.find(storage, payload, deadline).around(systems(request, payload), downloads);
        return downloads.unbroken(() -> ranked ? evaluator.rank(systems) : evaluator.compare(systems));
    }

    private Outcome agree(Evaluator evaluator, Request request, Map<String, @Nullable Object> payload, boolean ranked)
            throws IOException {
        Object input = payload.get(INPUT);
        if (ranked
                || payload.get(SYSTEMS) != null
                || (input == null) == request.rows().isEmpty()) {
            throw new UsageException("give \"human\" either \"rows\" or \"input\", and no \"systems\" or \"rank\".");
        }
        List<Input> rated = Companions.find(storage, payload, deadline)
                .around(List.of(input == null ? request.input() : stored(input)), downloads);
        return downloads.unbroken(() -> evaluator.agree(rated.get(0)));
    }

    private List<Input> systems(Request request, Map<String, @Nullable Object> payload) {
        Object input = payload.get(INPUT);
        if (Stream.of(SYSTEMS, "rows", INPUT)
                        .filter(member -> payload.get(member) != null)
                        .count()
                != 1) {
            throw new UsageException(
                    "give \"systems\", or \"systems_from\" or \"models\" with either \"rows\" or \"input\".");
        }
        return input == null ? request.systems(this::stored) : List.of(stored(input));
    }

    private Input stored(Object address) {
        return downloads.input(Corpus.named(storage, address, INPUT, deadline));
    }
}

package dev.assay.internal.samples;

import dev.assay.api.BadRowException;
import dev.assay.api.Batch;
import dev.assay.api.Cancellation;
import dev.assay.api.Field;
import dev.assay.api.Scorer;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.fields.ColumnFinder;
import dev.assay.internal.json.Json;
import dev.assay.spi.format.RawRow;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds a question's majority. Two answers are equal if one, scored against the other as its reference, is right. */
final class Election {
    private static final List<String> FIELDS = List.of(Field.PREDICTION.name(), Field.REFERENCES.name());
    private static final Field<Object> RAW_PREDICTION = Field.json(Field.PREDICTION.name());

    private final Scorer scorer;
    private final ColumnFinder columns = new ColumnFinder(Map.of());
    private final EngineBatch batches;

    /** By an answer that was found in a prediction, whether it is found again when it stands alone. */
    private final Map<String, Boolean> standsAlone = new HashMap<>();

    /** The answers that vote together, known by the first of them. */
    private static final class Party {
        final String answer;
        int votes;
        int right;

        Party(String answer) {
            this.answer = answer;
        }
    }

    /** It belongs to the thread of the batch that it is given. */
    Election(Scorer scorer, Batch batch) {
        this.batches = (EngineBatch) batch;
        this.scorer = scorer;
    }

    /** Returns the text that a sample votes with. It may have to wait for the end of the corpus, so it is kept short. */
    String ballotOf(BoundRow sample, @Nullable String answerFound) {
        String prediction = textOf(sample);
        if (answerFound == null || answerFound.equals(prediction)) {
            return prediction;
        }
        if (answerFound.isBlank()) {
            return "";
        }
        // Out of its box or sentence, an answer may be read differently. The whole prediction votes then.
        return standsAlone.computeIfAbsent(answerFound, this::isFoundAlone) ? answerFound : prediction;
    }

    /** Returns 1 if the majority is right, 0 if it is wrong or nobody voted, and a share for a tie. */
    double credit(List<Samples.Vote> votes) {
        List<Party> parties = new ArrayList<>();
        Map<String, Optional<Party>> byAnswer = new HashMap<>();
        int most = 0;
        for (Samples.Vote vote : votes) {
            Party party = byAnswer.computeIfAbsent(vote.answer(), answer -> partyOf(answer, parties))
                    .orElse(null);
            if (party != null) {
                party.right += vote.right() ? 1 : 0;
                party.votes++;
                most = Math.max(most, party.votes);
            }
        }
        int right = 0;
        int winning = 0;
        for (Party party : parties) {
            right += party.votes == most ? party.right : 0;
            winning += party.votes == most ? most : 0;
        }
        return winning == 0 ? 0 : (double) right / winning;
    }

    /** An answer that does not even equal itself, such as words to numeric_match, is as good as a blank. */
    private Optional<Party> partyOf(String answer, List<Party> parties) {
        if (answer.isEmpty()) {
            return Optional.empty();
        }
        for (Party party : parties) {
            if (areEqual(answer, party.answer)) {
                return Optional.of(party);
            }
        }
        if (!areEqual(answer, answer)) {
            return Optional.empty();
        }
        parties.add(new Party(answer));
        return Optional.of(parties.get(parties.size() - 1));
    }

    private boolean isFoundAlone(String answer) {
        Recording alone = measure(answer, answer);
        return alone != null && answer.equals(alone.answerOf(0));
    }

    private boolean areEqual(String answer, String other) {
        Recording measured = measure(answer, other);
        return measured != null && measured.scoreOf(0) == 1;
    }

    /** Returns null if the metric refuses the pair. */
    private @Nullable Recording measure(String prediction, String reference) {
        Cancellation.check();
        try {
            BoundRow pair = new BoundRow(new RawRow(FIELDS, prediction, reference), columns, 1);
            return Recording.of(scorer, batches.over(List.of(pair)));
        } catch (BadRowException e) {
            return null;
        }
    }

    /** A metric that reads JSON may have been given an object or an array. */
    private static String textOf(BoundRow sample) {
        Object given = sample.predictionRead() == null ? sample.get(RAW_PREDICTION) : "";
        return given instanceof Map || given instanceof List
                ? new String(Json.toBytes(given), StandardCharsets.UTF_8)
                : sample.prediction();
    }
}

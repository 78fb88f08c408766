package dev.assay.metrics.judge;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Notices a prompt that the server cut to fit its context. Ollama does that in silence, so the only trace is the count of
 * tokens in its answer.
 */
final class Truncation {
    /** A word, or a few characters of a script without spaces. Tokenisers give about one token for each, or more. */
    private static final Pattern PIECE =
            Pattern.compile("[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}]{1,4}|[\\p{L}\\p{M}\\p{N}]{1,24}");

    /** Some tokenisers have one token for "don't", which is two pieces. */
    private static final double FEWEST_TOKENS_PER_PIECE = 0.9;

    /** Contexts are set in multiples of this, so a shorter prompt is never cut. */
    private static final int CONTEXT_STEP = 512;

    /** Ollama keeps a whole context or half of one, give or take the few tokens that start the prompt. */
    private static final int SLACK = 4;

    private Truncation() {}

    /** Returns whether the server counted fewer tokens than the row must have. */
    static boolean isCertain(Map<String, Object> request, Answer answer) {
        String row = Question.materialOf(request);
        if (answer.promptTokens() <= 0 || answer.promptTokens() >= row.length()) {
            return false;
        }
        double fewest = FEWEST_TOKENS_PER_PIECE * PIECE.matcher(row).results().count();
        return fewest > CONTEXT_STEP && answer.promptTokens() < fewest;
    }

    /** Returns whether the count is that of a full context, as it may be by chance. {@link #probe} settles it. */
    static boolean isPossible(Answer answer) {
        return answer.promptTokens() > CONTEXT_STEP + SLACK
                && (answer.promptTokens() + SLACK) % CONTEXT_STEP <= 2 * SLACK;
    }

    /** Returns a slightly longer request. A server that counts no more tokens for it is cutting prompts of this size. */
    static Map<String, Object> probe(Map<String, Object> request) {
        Map<String, Object> longer = new LinkedHashMap<>(request);
        longer.put(
                "messages",
                List.of(
                        new Tree(request.get("messages")).first().map(),
                        Question.message("user", Question.materialOf(request) + " .".repeat(8 * SLACK))));
        return longer;
    }
}

package dev.assay.metrics.perplexity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.api.CausalModel;
import dev.assay.api.Row;
import java.util.Arrays;

/** A row as a model reads it: the tokens of its prompt, and then those to score. */
final class Text {
    final int[] ids;
    final int promptLength;

    /** The size in UTF-8 of what follows the prompt. */
    final int bytes;

    private Text(int[] ids, int promptLength, String scored) {
        this.ids = ids;
        this.promptLength = promptLength;
        this.bytes = scored.getBytes(UTF_8).length;
    }

    static Text of(Row row, CausalModel model) {
        String prediction = row.prediction();
        return of(row.has(Perplexity.PROMPT) ? row.get(Perplexity.PROMPT) : "", prediction, model);
    }

    private static Text of(String prompt, String prediction, CausalModel model) {
        if (prediction.isBlank()) {
            return new Text(new int[0], 0, "");
        }
        // Tokenizers put a space at the start of the next word, so a model has seldom seen one alone.
        int seam = prompt.endsWith(" ") ? prompt.length() - 1 : prompt.length();
        String scored = prompt.substring(seam) + prediction;
        if (seam == 0) {
            return new Text(model.tokenize(scored), 0, scored);
        }
        // Tokenised alone, a prediction would gain a leading space under SentencePiece. So the joined text is used,
        // unless one of its tokens spans the seam.
        int[] context = model.tokenize(prompt.substring(0, seam));
        int[] ids = model.tokenize(prompt + prediction);
        if (ids.length <= context.length || !Arrays.equals(ids, 0, context.length, context, 0, context.length)) {
            int[] continuation = model.tokenize(scored);
            ids = Arrays.copyOf(context, context.length + continuation.length);
            System.arraycopy(continuation, 0, ids, context.length, continuation.length);
        }
        return new Text(ids, context.length, scored);
    }
}

package dev.assay.metrics.perplexity;

import dev.assay.api.BadRowException;
import dev.assay.api.CausalModel;
import dev.assay.api.ChatTemplate;
import dev.assay.api.Field;
import dev.assay.api.Row;
import java.util.Arrays;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Turns a row into what a model reads: the tokens of its prompt, and then those to score. */
final class Reader {
    static final Field<String> PROMPT = Field.text("prompt");

    /** Stands for the answer, to show where a template puts it. */
    private static final String PLACEHOLDER = "\uFDD1";

    /** {@code scored} is the text that follows the prompt. */
    static final class Text {
        final int[] ids;
        final int promptLength;
        final String scored;
        final Windows windows;

        Text(int[] ids, int promptLength, String scored, Windows windows) {
            this.ids = ids;
            this.promptLength = promptLength;
            this.scored = scored;
            this.windows = windows;
        }
    }

    final boolean addsBos;

    private final CausalModel model;
    private final @Nullable ChatTemplate template;
    private final Windows plainWindows;

    /** A template writes any BOS itself. */
    private final Windows chatWindows;

    /** With no template, chat messages are read as plain text. */
    Reader(CausalModel model, @Nullable ChatTemplate template, int stride, OptionalInt bos) {
        this.model = model;
        this.template = template;
        this.addsBos = bos.isPresent();
        this.plainWindows = new Windows(model.contextLength(), stride, bos);
        this.chatWindows = new Windows(model.contextLength(), stride, OptionalInt.empty());
    }

    Text read(Row row) {
        String prediction = row.prediction();
        if (prediction.isBlank()) {
            return new Text(new int[0], 0, "", plainWindows);
        }
        Conversation chat = template == null ? null : Conversation.before(prediction, row);
        if (template != null && chat != null) {
            return layOut(template, chat, prediction);
        }
        return tokenize(row.has(PROMPT) ? row.get(PROMPT) : "", prediction, plainWindows);
    }

    /** A template may trim the answer, or open it with words that the prompt for generating lacks. */
    private Text layOut(ChatTemplate template, Conversation chat, String answer) {
        String frame = template.render(chat.answeredBy(PLACEHOLDER), chat.tools(), false);
        String whole = template.render(chat.answeredBy(answer), chat.tools(), false);
        int place = frame.lastIndexOf(PLACEHOLDER);
        if (place >= 0 && whole.endsWith(frame.substring(place + 1))) {
            String text = whole.substring(0, whole.length() - (frame.length() - place - 1));
            String prompt = frame.substring(0, place);
            if (!text.startsWith(prompt)) {
                prompt = template.render(chat.messages(), chat.tools(), true);
            }
            if (text.startsWith(prompt)) {
                return tokenize(prompt, text.substring(prompt.length()), chatWindows);
            }
        }
        throw new BadRowException(
                "the model's chat template does not write the last assistant message after its prompt,"
                        + " so it cannot be scored. Lay the row out yourself, as a prompt and a prediction.");
    }

    private Text tokenize(String prompt, String prediction, Windows windows) {
        // Tokenizers put a space at the start of the next word, so a model has seldom seen one alone.
        int seam = prompt.endsWith(" ") ? prompt.length() - 1 : prompt.length();
        String scored = prompt.substring(seam) + prediction;
        if (seam == 0) {
            return new Text(model.tokenize(scored), 0, scored, windows);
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
        return new Text(ids, context.length, scored, windows);
    }
}

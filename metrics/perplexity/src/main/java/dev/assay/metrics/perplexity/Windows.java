package dev.assay.metrics.perplexity;

import dev.assay.api.CausalModel.Window;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** Cuts a text of any length into windows that fit a model and score each token exactly once. */
final class Windows {
    private final int stride;
    private final int[] opening;
    private final int room;

    /** The stride must be below the context, or the first token of a window would go unscored. */
    Windows(int context, int stride, OptionalInt bos) {
        this.stride = stride;
        this.opening = bos.stream().toArray();
        this.room = context - opening.length;
    }

    /** Returns the position of the first token that can be scored: without BOS, nothing predicts token 0. */
    int firstScored(int promptLength) {
        return Math.max(promptLength, 1 - opening.length);
    }

    /** Hands over, in order, the windows that score the tokens after the prompt. */
    void cut(int[] ids, int promptLength, Consumer<Window> out) {
        int done = firstScored(promptLength);
        for (int start = 0; done < ids.length; start += stride) {
            int end = start + Math.min(room, ids.length - start);
            if (end > done) {
                int[] window = Arrays.copyOf(opening, opening.length + end - start);
                System.arraycopy(ids, start, window, opening.length, end - start);
                out.accept(new Window(window, end - done));
                done = end;
            }
        }
    }
}

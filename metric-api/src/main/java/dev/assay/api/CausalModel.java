package dev.assay.api;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * A {@link Model} that gives the probability of each token after those before it. It serves many threads at once.
 *
 * <pre>{@code
 * int[] ids = model.tokenize("The capital of France is Paris");
 * float last = model.logProbabilities(List.of(new CausalModel.Window(ids, 1))).get(0)[0];
 * }</pre>
 */
public interface CausalModel extends AutoCloseable {
    /** Returns the most tokens that a window may hold. */
    int contextLength();

    /** Returns the id of the token that begins a text, if the tokenizer has one. */
    OptionalInt bos();

    /** Returns the id of the token that ends a text, if the tokenizer has one. */
    OptionalInt eos();

    /** Returns whether the tokenizer, left to itself, would put {@link #bos} before a text. */
    boolean addsBos();

    /** Returns all of a text's token ids, with no special token added. */
    int[] tokenize(String text);

    /** Returns each token as a person would read it. */
    List<String> spell(int[] ids);

    /**
     * Returns, for each window, the natural log-probabilities of the tokens that it scores. Many windows in one call
     * are faster than one in each.
     *
     * @throws IllegalArgumentException if a window is longer than the context
     */
    List<float[]> logProbabilities(List<Window> windows);

    /** Returns what a user should know of this model's files, as codes and messages for {@link Scores#warn}. */
    Map<String, String> warnings();

    /** Lets go of the model, which is freed once no metric holds it. */
    @Override
    void close();

    /** Tokens that a model reads together. The last few are scored, and the rest are their context. */
    final class Window {
        private final int[] ids;
        private final int scored;

        /** Creates a window that scores its last {@code scored} tokens: at least one, and not the first. */
        public Window(int[] ids, int scored) {
            if (scored < 1 || scored >= ids.length) {
                throw new IllegalArgumentException("a window of " + ids.length + " tokens cannot score " + scored);
            }
            this.ids = ids;
            this.scored = scored;
        }

        /** Returns the token ids, which must not be changed. */
        public int[] ids() {
            return ids;
        }

        /** Returns how many tokens at the end are scored. */
        public int scored() {
            return scored;
        }
    }
}

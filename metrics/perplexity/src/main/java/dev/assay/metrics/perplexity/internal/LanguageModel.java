package dev.assay.metrics.perplexity.internal;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** A causal language model with its tokenizer. It serves many threads at once. */
public interface LanguageModel extends AutoCloseable {
    /** Returns the most tokens that a window may hold. */
    int contextLength();

    /** Returns the id of the token that begins a text, if the tokenizer has one. */
    OptionalInt bos();

    /** Returns all of a text's token ids, with no special token added. */
    int[] tokenize(String text);

    /** Returns each token as a person would read it. */
    List<String> spell(int[] ids);

    /** Returns, for each window, the natural log-probabilities of the tokens that it scores. */
    List<float[]> logProbabilities(List<Window> windows);

    /** Returns what a user should know of this model's files, by warning code. */
    Map<String, String> warnings();

    @Override
    void close();
}

package dev.assay.api;

import java.util.List;

/**
 * A {@link Model} that gives each token of a text a vector. It serves many threads at once.
 *
 * <pre>{@code
 * int[] ids = encoder.truncate(encoder.tokenize(text), encoder.maxTokens());
 * float[] vectors = encoder.embed(List.of(ids)).get(0);    // ids.length * encoder.width() numbers
 * }</pre>
 */
public interface Encoder extends AutoCloseable {
    /** Returns the length of a token's vector. */
    int width();

    /** Returns the most tokens that the model and its tokenizer allow a text, the two special ones included. */
    int maxTokens();

    /** Returns the ids of a whole text, with one special token at each end, as transformers' AutoTokenizer does. */
    int[] tokenize(String text);

    /**
     * Returns what {@link #tokenize} does, but by the rules of transformers' slow tokenizers ({@code use_fast=False}). The
     * text is trimmed, and its first word is spelled like any other.
     *
     * @throws UsageException if the tokenizer has a setting that Assay cannot follow there
     */
    default int[] tokenizeSlow(String text) {
        throw new UsageException("this model has no slow tokenizer. Choose another.");
    }

    /** Cuts a text's ids to a limit, or to the model's context if that is less. Both special tokens stay. */
    int[] truncate(int[] ids, int limit);

    /** Returns each token as a person would read it. */
    List<String> spell(int[] ids);

    /**
     * Returns, for each text, a new array with its tokens' vectors one after another. They are not normalised. Many
     * texts in one call are faster than one in each, and a recent text is not worked out again.
     *
     * @throws IllegalArgumentException if a text has no ids, or more than the model's context
     */
    List<float[]> embed(List<int[]> texts);

    /** Lets go of the model, which is freed once no metric holds it. */
    @Override
    void close();
}

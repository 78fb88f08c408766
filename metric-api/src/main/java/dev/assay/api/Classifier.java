package dev.assay.api;

import java.util.Arrays;
import java.util.List;

/**
 * A {@link Model} that gives a text, or a pair of texts, a number for each of its {@linkplain Model#labels labels}. It
 * serves many threads at once.
 *
 * <pre>{@code
 * double[] logits = classifier.logits(List.of(classifier.encode(premise, hypothesis))).get(0);
 * double[] probabilities = classifier.usualOutput().apply(logits);
 * }</pre>
 */
public interface Classifier extends AutoCloseable {
    /** Returns what transformers' pipeline makes of this model's logits. */
    Output usualOutput();

    /** Returns the most tokens that an input keeps, the special ones included. */
    int maxTokens();

    /** Returns how many tokens a text has, without special ones. In a pair it has as many. */
    int countTokens(String text);

    /** Returns a text as the model reads it, cut to {@link #maxTokens}. */
    Input encode(String text);

    /** Returns a pair as the model reads it. To fit {@link #maxTokens}, the longer text is cut first, as in transformers. */
    Input encode(String first, String second);

    /**
     * Returns, for each input, a new array with the logit of each label. Many inputs in one call are faster than one in
     * each, and a recent input is not worked out again.
     *
     * @throws IllegalArgumentException if an input is not from this classifier
     */
    List<double[]> logits(List<Input> inputs);

    /** Lets go of the model, which is freed once no metric holds it. */
    @Override
    void close();

    /** The tokens of a text or a pair. */
    interface Input {
        /** Returns the number of tokens that the model reads, the special ones included. */
        int tokens();

        /** Returns whether some tokens were cut off. */
        boolean truncated();
    }

    /** A way to turn logits into scores. */
    enum Output {
        /** Probabilities that add up to 1, for labels that exclude each other. */
        SOFTMAX,
        /** A probability for each label by itself. */
        SIGMOID,
        /** The logits as they are, for a regression. */
        LOGIT;

        /** Returns the score of each label. */
        public double[] apply(double[] logits) {
            return Arrays.stream(logits)
                    .map(logit -> switch (this) {
                        case SOFTMAX ->
                            1
                                    / Arrays.stream(logits)
                                            .map(other -> Math.exp(other - logit))
                                            .sum();
                        case SIGMOID -> 1 / (1 + Math.exp(-logit));
                        case LOGIT -> logit;
                    })
                    .toArray();
        }
    }
}

package dev.assay.metrics.meteor;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Which word of a reference each word of a prediction was matched with. */
final class Alignment {
    static final int NONE = -1;

    /** The rounds of matching, in order. Each takes only the words that the earlier ones left. */
    enum Stage {
        EXACT,
        STEM,
        SYNONYM
    }

    /** By word of the prediction: a position in the reference, or {@link #NONE}. */
    final int[] partners;

    /** By word of the reference: the stage that matched it, if any did. */
    final @Nullable Stage[] stages;

    private int matches;

    Alignment(int predictionLength, int referenceLength) {
        partners = new int[predictionLength];
        Arrays.fill(partners, NONE);
        stages = new Stage[referenceLength];
    }

    void pair(int predicted, int expected, Stage stage) {
        partners[predicted] = expected;
        stages[expected] = stage;
        matches++;
    }

    int matches() {
        return matches;
    }

    double precision() {
        return (double) matches / partners.length;
    }

    double recall() {
        return (double) matches / stages.length;
    }

    /** Returns the number of runs of matches that are unbroken in both texts. */
    int chunks() {
        int chunks = 0;
        for (int i = 0; i < partners.length; i++) {
            boolean continues = i > 0 && partners[i - 1] != NONE && partners[i - 1] + 1 == partners[i];
            chunks += partners[i] == NONE || continues ? 0 : 1;
        }
        return chunks;
    }
}

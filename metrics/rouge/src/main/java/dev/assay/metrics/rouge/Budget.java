package dev.assay.metrics.rouge;

import dev.assay.metrics.text.internal.Ints;
import dev.assay.metrics.text.internal.TokenizedRow;
import java.util.Arrays;

/** How often each term may still be matched: at first, as often as the prediction has it. */
final class Budget {
    private int[] left = new int[256];

    void reset(TokenizedRow row) {
        left = Ints.atLeast(left, row.vocabularySize);
        Arrays.fill(left, 0, row.vocabularySize, 0);
        for (int term : row.prediction.ids) {
            left[term]++;
        }
    }

    boolean spend(int term) {
        return left[term]-- > 0;
    }
}

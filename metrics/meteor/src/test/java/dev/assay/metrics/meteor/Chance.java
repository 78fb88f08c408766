package dev.assay.metrics.meteor;

import java.util.List;
import java.util.StringJoiner;

/** Seeded texts. {@code make_golden.py} makes the same ones. */
final class Chance {
    private long state;

    Chance(long seed) {
        state = seed;
    }

    String text(List<String> pieces, int most, String between) {
        StringJoiner text = new StringJoiner(between);
        for (int i = 1 + below(most); i > 0; i--) {
            text.add(pieces.get(below(pieces.size())));
        }
        return text.toString();
    }

    private int below(int bound) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) ((state >>> 33) % bound);
    }
}

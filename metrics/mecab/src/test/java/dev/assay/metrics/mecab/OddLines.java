package dev.assay.metrics.mecab;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Seeded lines of mixed scripts, emoji and long runs. {@code make_golden.py} makes the same ones. */
final class OddLines {
    private final List<String> pieces = Files.readAllLines(Path.of("src/test/resources/pieces.txt"));
    private long state;

    OddLines(long seed) throws IOException {
        state = seed;
    }

    String line() {
        StringBuilder line = new StringBuilder();
        for (int i = 1 + below(12); i > 0; i--) {
            String piece = pieces.get(below(pieces.size()));
            if (piece.startsWith("U+")) {
                int first = Integer.parseInt(piece.substring(2, piece.indexOf('-')), 16);
                int last = Integer.parseInt(piece.substring(piece.indexOf('-') + 1), 16);
                for (int length = 1 + below(below(8) == 0 ? 60 : 4); length > 0; length--) {
                    line.appendCodePoint(first + below(last + 1 - first));
                }
            } else {
                line.append(piece);
            }
        }
        return line.toString();
    }

    private int below(int bound) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) ((state >>> 33) % bound);
    }
}

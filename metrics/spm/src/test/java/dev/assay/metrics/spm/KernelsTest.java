package dev.assay.metrics.spm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Holds both searches to their bare definitions. */
class KernelsTest {
    private static final String[] PARTS = {"the", "\u2581", "o", "n", "in", "at", "ing", "0", ".", "Ж", "or"};

    private final Random random = new Random(4);

    @Test
    void unigramFindsTheHighestSum() throws IOException {
        Pieces pieces = pieces("unigram");
        for (int trial = 0; trial < 500; trial++) {
            String text = text(6);
            double sum = cut(text, Unigram.ends(pieces, text)).stream()
                    .mapToDouble(piece -> score(pieces, piece))
                    .sum();
            assertThat(sum).as(text).isCloseTo(highestSum(pieces, text), within(1e-4));
        }
    }

    @Test
    void mergesJoinTheBestPairFirst() throws IOException {
        Pieces pieces = pieces("bpe-bytes");
        for (int trial = 0; trial < 500; trial++) {
            String text = text(30);
            assertThat(cut(text, new Merges(pieces, text).ends())).isEqualTo(merged(pieces, text));
        }
    }

    private static double highestSum(Pieces pieces, String text) {
        double highest = text.isEmpty() ? 0 : Double.NEGATIVE_INFINITY;
        for (int end = 1; end <= text.length(); end++) {
            double first = score(pieces, text.substring(0, end));
            if (Double.isFinite(first)) {
                highest = Math.max(highest, first + highestSum(pieces, text.substring(end)));
            }
        }
        return highest;
    }

    private static List<String> merged(Pieces pieces, String text) {
        List<String> symbols =
                new ArrayList<>(text.codePoints().mapToObj(Character::toString).toList());
        while (true) {
            int best = -1;
            double highest = Double.NEGATIVE_INFINITY;
            for (int i = 0; i + 1 < symbols.size(); i++) {
                double score = score(pieces, symbols.get(i) + symbols.get(i + 1));
                if (score > highest) {
                    best = i;
                    highest = score;
                }
            }
            if (best < 0) {
                return symbols;
            }
            symbols.set(best, symbols.get(best) + symbols.remove(best + 1));
        }
    }

    private static double score(Pieces pieces, String text) {
        int piece = pieces.find(text, 0, text.length());
        if (piece != Pieces.NONE) {
            return pieces.score(piece);
        }
        return text.length() == 1 ? pieces.lowestScore() - Unigram.UNKNOWN_PENALTY : Double.NEGATIVE_INFINITY;
    }

    private static List<String> cut(String text, int[] ends) {
        List<String> cut = new ArrayList<>();
        for (int start = 0; start < text.length(); start = ends[start]) {
            cut.add(text.substring(start, ends[start]));
        }
        return cut;
    }

    private String text(int mostParts) {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(mostParts + 1), 0, PARTS.length).forEach(i -> text.append(PARTS[i]));
        return text.toString();
    }

    private static Pieces pieces(String name) throws IOException {
        return new Model(Files.readAllBytes(SentencePieceTest.model(name))).pieces;
    }
}

package dev.assay.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded rows of made-up words, as frequent and as long as English ones, with predictions half like their references. */
final class Corpus {
    private static final int VOCABULARY = 20_000;
    private static final int SENTENCE_WORDS = 20;

    private final Random random = new Random(0);
    private final String[] words = new String[VOCABULARY];

    Corpus() {
        for (int rank = 0; rank < words.length; rank++) {
            int length = 2 + (int) Math.log(rank + 1.0) / 2 + random.nextInt(4);
            words[rank] = new String(random.ints(length, 'a', 'z' + 1).toArray(), 0, length);
        }
    }

    List<Map<String, String>> rows(int count, int length) {
        return Stream.generate(() -> row(length / 2 + random.nextInt(length)))
                .limit(count)
                .toList();
    }

    private Map<String, String> row(int length) {
        List<String> reference = Stream.generate(this::word).limit(length).toList();
        List<String> prediction = new ArrayList<>(reference);
        prediction.replaceAll(word -> random.nextInt(3) == 0 ? word() : word);
        Collections.rotate(prediction.subList(0, length / 2), random.nextInt(4));
        return Map.of("prediction", sentences(prediction), "references", sentences(reference));
    }

    /** A rank that is uniform in its logarithm follows Zipf's law. */
    private String word() {
        return words[(int) Math.pow(VOCABULARY, random.nextDouble()) - 1];
    }

    private static String sentences(List<String> words) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < words.size(); i++) {
            text.append(i == 0 ? "" : i % SENTENCE_WORDS == 0 ? ".\n" : " ").append(words.get(i));
        }
        return text.append('.').toString();
    }
}

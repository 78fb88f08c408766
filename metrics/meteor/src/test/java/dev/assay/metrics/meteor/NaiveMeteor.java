package dev.assay.metrics.meteor;

import dev.assay.metrics.text.internal.PorterStemmer;
import dev.assay.metrics.text.internal.PythonText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;

/** METEOR by its definition: each stage tries every pair of words, and nothing is remembered. */
final class NaiveMeteor {
    private NaiveMeteor() {}

    static double score(List<String> prediction, List<String> reference) {
        List<BiPredicate<String, String>> stages = List.of(
                String::equals,
                (a, b) -> stem(a).equals(stem(b)),
                (a, b) -> WordNet.get().synonyms(stem(a)).contains(stem(b)));
        Map<Integer, Integer> partners = new HashMap<>();
        for (BiPredicate<String, String> stage : stages) {
            for (int i = prediction.size() - 1; i >= 0; i--) {
                for (int j = reference.size() - 1; j >= 0 && !partners.containsKey(i); j--) {
                    if (!partners.containsValue(j)
                            && stage.test(PythonText.lower(prediction.get(i)), PythonText.lower(reference.get(j)))) {
                        partners.put(i, j);
                    }
                }
            }
        }
        double matches = partners.size();
        long chunks = partners.keySet().stream()
                .filter(i -> !Objects.equals(partners.get(i - 1), partners.get(i) - 1))
                .count();
        return matches == 0
                ? 0
                : (1 - 0.5 * Math.pow((double) chunks / matches, 3))
                        * matches
                        / (0.9 * reference.size() + 0.1 * prediction.size());
    }

    private static String stem(String word) {
        return word.length() <= 2 ? word : PorterStemmer.stem(word);
    }
}

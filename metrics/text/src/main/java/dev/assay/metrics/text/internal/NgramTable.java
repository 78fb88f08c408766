package dev.assay.metrics.text.internal;

import dev.assay.api.Explanation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** N-grams as words with their counts, for explanations. Scoring uses {@link NgramMatcher}. */
public final class NgramTable {
    private NgramTable() {}

    /** Returns each n-gram with its count, in order of first appearance. */
    public static Map<List<String>, Integer> count(List<String> terms, int n) {
        Map<List<String>, Integer> counts = new LinkedHashMap<>();
        for (int i = 0; i + n <= terms.size(); i++) {
            counts.merge(terms.subList(i, i + n), 1, Integer::sum);
        }
        return counts;
    }

    /** Marks the terms of the n-grams that the other side has, each as often as it has them. */
    public static boolean[] mark(List<String> terms, int n, Map<List<String>, Integer> other) {
        Map<List<String>, Integer> left = new HashMap<>(other);
        boolean[] marks = new boolean[terms.size()];
        for (int i = 0; i + n <= terms.size(); i++) {
            if (left.merge(terms.subList(i, i + n), -1, Integer::sum) >= 0) {
                Arrays.fill(marks, i, i + n, true);
            }
        }
        return marks;
    }

    /** Adds a table of the grams that both sides have, with the count that clipping leaves. */
    public static void explain(
            String title, Map<List<String>, Integer> predicted, Map<List<String>, Integer> reference, Explanation out) {
        List<List<Object>> rows = new ArrayList<>();
        predicted.forEach((gram, count) -> {
            int allowed = reference.getOrDefault(gram, 0);
            if (allowed > 0) {
                rows.add(List.of(String.join(" ", gram), count, allowed, Math.min(count, allowed)));
            }
        });
        if (!rows.isEmpty()) {
            out.table(title, List.of("match", "in prediction", "in reference", "counted"), rows);
        }
    }
}

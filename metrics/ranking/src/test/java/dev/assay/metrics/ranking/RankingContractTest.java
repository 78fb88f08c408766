package dev.assay.metrics.ranking;

import dev.assay.testkit.MetricContract;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

class RankingContractTest extends MetricContract {
    RankingContractTest() {
        super(new RankingFamily());
    }

    @Override
    protected List<Map<String, String>> options() {
        return List.of(Map.of(), Map.of("k", "3", "min_grade", "2", "missing", "skip"));
    }

    /** Ranks the prediction's words, and grades the reference's by their length. */
    @Override
    protected Map<String, ?> row(String prediction, List<String> references) {
        Map<String, Integer> grades = new HashMap<>();
        words(references.get(0)).forEach(word -> grades.put(word, word.length() % 4));
        return Map.of("ranking", words(prediction), "relevant", grades);
    }

    private static List<String> words(String text) {
        return Stream.of(text.split(" ")).filter(word -> !word.isEmpty()).toList();
    }
}

package dev.assay.metrics.labels;

import dev.assay.api.Counts;
import dev.assay.api.Explanation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Shows how each label fared in a corpus, and which labels were taken for which. */
final class Confusion {
    /** Each label adds three sums to every resample, so intervals take time and memory in proportion. */
    static final int MOST_LABELS = 500;

    private static final int MOST_IN_MATRIX = 30;
    private static final int MOST_MISTAKES = 20;

    private final Counts categories;
    private final SortedMap<String, Integer> labels;

    Confusion(Counts categories) {
        this.categories = categories;
        this.labels = labelsOf(categories.asMap().keySet());
    }

    /** Numbers the references' labels in the order of their names, which does not depend on the order of the rows. */
    static SortedMap<String, Integer> labelsOf(Set<String> categories) {
        SortedMap<String, Integer> labels = new TreeMap<>();
        categories.forEach(category -> labels.put(Pair.ofCategory(category).reference(), 0));
        int next = 0;
        for (Map.Entry<String, Integer> label : labels.entrySet()) {
            label.setValue(next++);
        }
        return labels;
    }

    void show(Explanation out) {
        if (labels.size() <= MOST_LABELS) {
            showLabels(out);
        }
        if (labels.size() <= MOST_IN_MATRIX) {
            showMatrix(out);
        } else {
            showMistakes(out);
        }
    }

    private void showLabels(Explanation out) {
        Counts predicted = new Counts();
        Counts expected = new Counts();
        categories.asMap().forEach((category, rows) -> {
            Pair pair = Pair.ofCategory(category);
            predicted.add(pair.prediction(), rows);
            expected.add(pair.reference(), rows);
        });
        List<List<Object>> rows = new ArrayList<>();
        for (String label : labels.keySet()) {
            long hits = categories.get(new Pair(label, label).category());
            LabelCounts counts =
                    new LabelCounts((double) hits, (double) predicted.get(label), (double) expected.get(label));
            rows.add(List.of(label, expected.get(label), counts.precision(), counts.recall(), counts.f1()));
        }
        rows.sort(Comparator.comparingDouble(row -> (Double) row.get(row.size() - 1)));
        out.table("Labels, lowest F1 first", List.of("label", "rows", "precision", "recall", "f1"), rows);
    }

    private void showMatrix(Explanation out) {
        List<String> columns = new ArrayList<>(labels.keySet());
        if (categories.asMap().keySet().stream()
                .anyMatch(category ->
                        !labels.containsKey(Pair.ofCategory(category).prediction()))) {
            columns.add("(no label)");
        }
        double[] cells = new double[labels.size() * columns.size()];
        categories.asMap().forEach((category, rows) -> {
            Pair pair = Pair.ofCategory(category);
            cells[indexOf(pair.reference()) * columns.size() + indexOf(pair.prediction())] += rows;
        });
        boolean[] diagonal = new boolean[cells.length];
        labels.values().forEach(label -> diagonal[label * columns.size() + label] = true);
        out.matrix(
                "Confusion: references down, predictions across",
                List.copyOf(labels.keySet()),
                columns,
                cells,
                diagonal);
    }

    private void showMistakes(Explanation out) {
        List<List<Object>> rows = categories.asMap().entrySet().stream()
                .filter(cell -> !Pair.ofCategory(cell.getKey()).isRight())
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .limit(MOST_MISTAKES)
                .map(cell -> {
                    Pair pair = Pair.ofCategory(cell.getKey());
                    return List.<Object>of(pair.reference(), pair.prediction(), cell.getValue());
                })
                .toList();
        if (!rows.isEmpty()) {
            out.table("Commonest confusions", List.of("reference", "prediction", "rows"), rows);
        }
    }

    /** Anything that is no label comes after them all. */
    private int indexOf(String label) {
        return labels.getOrDefault(label, labels.size());
    }
}

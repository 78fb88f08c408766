package dev.assay.metrics.labels;

import dev.assay.api.Counts;
import dev.assay.api.Explanation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Shows how each label fared in a corpus, and which labels were taken for which. */
final class Confusion {
    /** Each label adds three sums to every resample, so intervals take time and memory in proportion. */
    static final int MOST_LABELS = 500;

    private static final int MOST_IN_MATRIX = 30;
    private static final int MOST_MISTAKES = 20;

    private record Cell(Pair pair, long rows) {}

    private final List<Cell> cells = new ArrayList<>();
    private final Map<String, Integer> labels;

    Confusion(Counts categories) {
        categories.asMap().forEach((category, rows) -> cells.add(new Cell(Pair.ofCategory(category), rows)));
        labels = labelsOf(categories.asMap().keySet());
    }

    /** Numbers the references' labels in the order of their names, which does not depend on the order of the rows. */
    static Map<String, Integer> labelsOf(Set<String> categories) {
        Set<String> names = new HashSet<>();
        categories.forEach(category -> names.add(Pair.ofCategory(category).reference()));
        Map<String, Integer> labels = new LinkedHashMap<>();
        new TreeSet<>(names).forEach(name -> labels.put(name, labels.size()));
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
        long[] hits = new long[labels.size()];
        long[] predicted = new long[labels.size() + 1];
        long[] expected = new long[labels.size()];
        for (Cell cell : cells) {
            int reference = indexOf(cell.pair.reference());
            hits[reference] += cell.pair.isRight() ? cell.rows : 0;
            predicted[indexOf(cell.pair.prediction())] += cell.rows;
            expected[reference] += cell.rows;
        }
        List<List<Object>> rows = new ArrayList<>();
        labels.forEach((label, i) -> {
            LabelCounts counts = new LabelCounts((double) hits[i], (double) predicted[i], (double) expected[i]);
            rows.add(List.of(label, expected[i], counts.precision(), counts.recall(), counts.f1()));
        });
        rows.sort(Comparator.comparingDouble(row -> (Double) row.get(row.size() - 1)));
        out.table("Labels, lowest F1 first", List.of("label", "rows", "precision", "recall", "f1"), rows);
    }

    private void showMatrix(Explanation out) {
        List<String> columns = new ArrayList<>(labels.keySet());
        if (cells.stream().anyMatch(cell -> !labels.containsKey(cell.pair.prediction()))) {
            columns.add("(no label)");
        }
        double[] rows = new double[labels.size() * columns.size()];
        for (Cell cell : cells) {
            rows[indexOf(cell.pair.reference()) * columns.size() + indexOf(cell.pair.prediction())] +=
                    (double) cell.rows;
        }
        boolean[] diagonal = new boolean[rows.length];
        labels.values().forEach(label -> diagonal[label * columns.size() + label] = true);
        out.matrix(
                "Confusion: references down, predictions across",
                List.copyOf(labels.keySet()),
                columns,
                rows,
                diagonal);
    }

    private void showMistakes(Explanation out) {
        TreeSet<Cell> commonest = new TreeSet<>((one, other) -> one.rows != other.rows
                ? Long.compare(other.rows, one.rows)
                : one.pair.category().compareTo(other.pair.category()));
        for (Cell cell : cells) {
            if (!cell.pair.isRight() && commonest.add(cell) && commonest.size() > MOST_MISTAKES) {
                commonest.pollLast();
            }
        }
        List<List<Object>> rows = commonest.stream()
                .map(cell -> List.<Object>of(cell.pair.reference(), cell.pair.prediction(), cell.rows))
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

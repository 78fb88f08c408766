package dev.assay.internal.table;

import dev.assay.internal.results.Contender;
import dev.assay.internal.results.Figures;
import dev.assay.internal.results.MetricResult;
import java.util.Comparator;
import java.util.List;

/** Makes a column of one metric's scores, for several systems or groups. */
public final class Scores {
    private Scores() {}

    /** Returns each score with its interval. Those that read the same as the best are marked, unless all do. */
    public static List<Cell> column(List<MetricResult> results) {
        int decimals = decimals(results);
        String best = results.stream()
                .filter(result -> !Double.isNaN(result.score()))
                .max(Comparator.comparingDouble(
                        result -> result.descriptor().higherIsBetter() ? result.score() : -result.score()))
                .map(result -> Figures.fixed(result.score(), decimals))
                .orElse("");
        List<Cell> cells = results.stream()
                .map(result -> Cell.figure(Figures.fixed(result.score(), decimals))
                        .with(result.ci95()
                                .map(interval -> Cell.Spread.of(result.score(), interval, decimals))
                                .orElse(null)))
                .toList();
        return cells.stream().allMatch(cell -> cell.text().equals(best))
                ? cells
                : cells.stream()
                        .map(cell -> cell.text().equals(best) ? cell.in(Cell.Tone.BEST) : cell)
                        .toList();
    }

    public static List<Cell> column(List<Contender> systems, String key) {
        return column(systems.stream().map(system -> system.result(key)).toList());
    }

    /** Returns the most decimals that any of the scores needs, so that they line up. */
    public static int decimals(List<MetricResult> results) {
        return results.stream()
                .filter(result -> Double.isFinite(result.score()))
                .mapToInt(result -> Figures.decimals(result.descriptor(), result.score()))
                .max()
                .orElse(4);
    }
}

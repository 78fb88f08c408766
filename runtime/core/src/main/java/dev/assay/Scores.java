package dev.assay;

import dev.assay.internal.results.Range;
import dev.assay.spi.render.Cell;
import dev.assay.spi.render.Figures;
import dev.assay.spi.render.Plot;
import dev.assay.spi.render.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;

/** Makes the cells of scores and their intervals. */
final class Scores {
    private Scores() {}

    /** Returns a figure's cell, with its interval. */
    static Cell cell(double figure, Range interval, int decimals) {
        return withInterval(
                Cell.figure(Figures.fixed(figure, decimals)), brackets(interval, decimals), figure, interval, decimals);
    }

    static String brackets(Range interval, int decimals) {
        return "[" + Figures.fixed(interval.low(), decimals) + ", " + Figures.fixed(interval.high(), decimals) + "]";
    }

    /** Adds an interval as {@code text}, and as its ends' offsets from the figure, which is how LaTeX shows it. */
    static Cell withInterval(Cell cell, String text, double figure, Range interval, int decimals) {
        return cell.with(
                text,
                Figures.signed(interval.low() - figure, decimals),
                Figures.signed(interval.high() - figure, decimals));
    }

    /** Returns each score with its interval. Those that read the same as the best are marked, unless all do. */
    static List<Cell> column(List<MetricResult> results) {
        int decimals = decimals(results);
        String best = results.stream()
                .filter(result -> !Double.isNaN(result.score()))
                .max(Comparator.comparingDouble(MetricResult::merit))
                .map(result -> Figures.fixed(result.score(), decimals))
                .orElse("");
        List<Cell> cells = new ArrayList<>();
        results.forEach(result -> cells.add(result.cell(decimals)));
        if (!cells.stream().allMatch(cell -> cell.text().equals(best))) {
            cells.replaceAll(cell -> cell.text().equals(best) ? cell.in(Cell.Tone.BEST) : cell);
        }
        return cells;
    }

    static List<Cell> column(List<? extends Contender> systems, String key) {
        return column(systems.stream().map(system -> system.result(key)).toList());
    }

    /** Returns the most decimals that any of the scores needs, so that they line up. */
    static int decimals(List<MetricResult> results) {
        return results.stream()
                .filter(result -> Double.isFinite(result.score()))
                .mapToInt(MetricResult::decimals)
                .max()
                .orElse(4);
    }

    /** Returns a scale that just holds some systems' scores and intervals. */
    static Plot scale(List<? extends Contender> systems, String key) {
        List<MetricResult> results =
                systems.stream().map(system -> system.result(key)).toList();
        DoubleSummaryStatistics range = results.stream()
                .flatMapToDouble(each -> DoubleStream.of(
                        each.score(), each.interval().low(), each.interval().high()))
                .filter(Double::isFinite)
                .summaryStatistics();
        String low = Figures.fixed(range.getMin(), decimals(results));
        String high = Figures.fixed(range.getMax(), decimals(results));
        return range.getCount() == 0
                ? Plot.scale(0, 1, false)
                : Plot.scale(range.getMin(), range.getMax(), false, low, Texts.shorten(key, 16), high);
    }
}

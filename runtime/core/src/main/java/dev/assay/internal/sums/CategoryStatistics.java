package dev.assay.internal.sums;

import dev.assay.api.AssayException;
import dev.assay.api.Layout;
import dev.assay.internal.spec.OpenMetric;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Turns counts by category into more statistics, once all of a corpus's categories are known. Intervals and tests then
 * see only arrays of numbers, as for any other metric.
 */
public final class CategoryStatistics {
    private final RowLayout narrow;
    private final RowLayout wide;

    /** By metric and category: the statistics to which such a row adds 1. */
    private final List<Map<String, int[]>> positions = new ArrayList<>();

    public CategoryStatistics(RowLayout layout, Subtotal corpus) {
        List<OpenMetric> widened = new ArrayList<>();
        for (int m = 0; m < layout.metrics().size(); m++) {
            Set<String> categories = new HashSet<>();
            for (int system = 0; system < layout.systems(); system++) {
                categories.addAll(
                        corpus.categories(layout.slot(system, m)).asMap().keySet());
            }
            OpenMetric metric = layout.metrics().get(m);
            positions.add(categories.isEmpty() ? Map.of() : ask(metric, categories));
            widened.add(widen(metric, positions.get(m)));
        }
        this.narrow = layout;
        this.wide = layout.widenedTo(widened);
    }

    /** Returns the layout in which each metric's own statistics are followed by those from its categories. */
    public RowLayout layout() {
        return wide;
    }

    double[] widen(ExactSums sums) {
        double[] own = sums.toDoubles();
        double[] all = new double[wide.width()];
        int metrics = narrow.metrics().size();
        for (int system = 0; system < narrow.systems(); system++) {
            for (int m = 0; m < metrics; m++) {
                int width = narrow.metrics().get(m).width();
                System.arraycopy(own, narrow.offset(system, m), all, wide.offset(system, m), width);
                all[wide.countOffset(system, m)] = own[narrow.countOffset(system, m)];
            }
        }
        sums.categories().forEach((category, rows) -> {
            int metric = category.slot() % metrics;
            for (int position : positions.get(metric).getOrDefault(category.name(), new int[0])) {
                all[wide.offset(category.slot() / metrics, metric) + position] += rows;
            }
        });
        return all;
    }

    private static Map<String, int[]> ask(OpenMetric metric, Set<String> categories) {
        try {
            return metric.scorer().statisticsOf(categories);
        } catch (AssayException e) {
            throw e;
        } catch (RuntimeException | LinkageError | AssertionError e) {
            throw metric.installed().failure("to place its categories", e);
        }
    }

    private static OpenMetric widen(OpenMetric metric, Map<String, int[]> positions) {
        List<String> names = new ArrayList<>(metric.layout().statisticNames());
        for (int[] each : positions.values()) {
            for (int position : each) {
                while (names.size() <= position) {
                    names.add("category_statistic" + names.size());
                }
            }
        }
        return metric.withLayout(Layout.statistics(names.toArray(String[]::new))
                .withValues(metric.layout().valueNames().toArray(String[]::new))
                .withTexts(metric.layout().textNames().toArray(String[]::new)));
    }
}

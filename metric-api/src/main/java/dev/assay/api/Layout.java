package dev.assay.api;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The names of a scorer's statistics and values. Both are addressed by their position here. */
public final class Layout {
    private final List<String> statistics;
    private final List<String> values;

    private Layout(List<String> statistics, List<String> values) {
        this.statistics = statistics;
        this.values = values;
    }

    /** Returns a layout with these statistics and no values. */
    public static Layout statistics(String... names) {
        return new Layout(distinct(names), List.of());
    }

    /** Returns a copy with these values, which are reported beside the score. */
    public Layout withValues(String... names) {
        return new Layout(statistics, distinct(names));
    }

    /** Returns the names of the numbers that each row yields. */
    public List<String> statisticNames() {
        return statistics;
    }

    /** Returns the names of the numbers reported beside the score. */
    public List<String> valueNames() {
        return values;
    }

    private static List<String> distinct(String... names) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(Names.require(name, "name"))) {
                throw new IllegalArgumentException("the layout has \"" + name + "\" twice");
            }
        }
        return List.of(names);
    }
}

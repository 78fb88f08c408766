package dev.assay.api;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The names of a scorer's statistics, values and texts. All are addressed by their position here. */
public final class Layout {
    private final List<String> statistics;
    private final List<String> values;
    private final List<String> texts;

    private Layout(List<String> statistics, List<String> values, List<String> texts) {
        // Values and texts become columns side by side.
        if (!Collections.disjoint(values, texts)) {
            throw new IllegalArgumentException("the layout has a value and a text of one name");
        }
        this.statistics = statistics;
        this.values = values;
        this.texts = texts;
    }

    /** Returns a layout with these statistics and no values. */
    public static Layout statistics(String... names) {
        return new Layout(distinct(names), List.of(), List.of());
    }

    /** Returns a copy with these values, which are reported beside the score. */
    public Layout withValues(String... names) {
        return new Layout(statistics, distinct(names), texts);
    }

    /**
     * Returns a copy with these texts, such as a judge's reason, which {@link Stats#text} sets for each row. They appear in
     * per-row output and in an explanation. The HTML page shows them in place of calling {@link Scorer#explain}.
     */
    public Layout withTexts(String... names) {
        return new Layout(statistics, values, distinct(names));
    }

    /** Returns the names of the numbers that each row yields. */
    public List<String> statisticNames() {
        return statistics;
    }

    /** Returns the names of the numbers reported beside the score. */
    public List<String> valueNames() {
        return values;
    }

    /** Returns the names of the texts that a row may have. */
    public List<String> textNames() {
        return texts;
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

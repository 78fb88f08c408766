package dev.assay.internal.gates;

import dev.assay.api.Message;
import dev.assay.api.UsageException;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.stats.Randomisation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a request demands of its results. Each map goes from a figure's name to its threshold.
 *
 * @param groups whether every gate must hold for each group as well
 */
public record Gates(
        Map<String, Double> failUnder,
        Map<String, Double> failOver,
        Map<String, Double> maxDrop,
        Map<String, Double> ignoreDrop,
        boolean failOnRegression,
        @Nullable Double maxLost,
        boolean groups) {

    /** Refuses, before any row is scored, a gate that could not act. It would pass in silence. */
    public void check(List<OpenMetric> metrics, boolean hasBaseline, boolean hasGroups) {
        List<String> figures = new ArrayList<>();
        List<String> keys = new ArrayList<>();
        for (OpenMetric metric : metrics) {
            figures.addAll(metric.figureNames());
            keys.add(metric.key());
        }
        requireKnown("fail-under", failUnder, figures);
        requireKnown("fail-over", failOver, figures);
        requireKnown("max-drop", maxDrop, figures);
        requireKnown("ignore-drop", ignoreDrop, keys);
        if (!hasBaseline && (failOnRegression || !maxDrop.isEmpty())) {
            throw new UsageException(Message.of(
                    Message.setting(failOnRegression ? "fail-on-regression" : "max-drop"),
                    " needs a baseline. Compare the rows with one, or use ",
                    Message.setting("fail-under"),
                    " instead."));
        }
        if (!ignoreDrop.isEmpty() && !failOnRegression) {
            throw new UsageException(Message.of(
                    Message.setting("ignore-drop"),
                    " is a setting of ",
                    Message.setting("fail-on-regression"),
                    ", so add that."));
        }
        if (groups && (!hasGroups || isEmpty())) {
            throw new UsageException(Message.of(
                    Message.setting("gate-groups"),
                    " needs ",
                    Message.setting("by"),
                    " and a gate, such as ",
                    Message.setting("fail-under", "KEY", "X"),
                    "."));
        }
    }

    /** Refuses so many tests of groups that none could be significant. */
    public void requireGroupsCanFail(long tests) {
        if (groups && failOnRegression && tests > Randomisation.MOST_CORRECTED) {
            String why = " would correct p for " + tests + " tests, and past " + Randomisation.MOST_CORRECTED
                    + " none can be significant. Use fewer groups, or gate them with ";
            throw new UsageException(
                    Message.of(Message.setting("gate-groups"), why, Message.setting("max-drop"), " instead."));
        }
    }

    /** A row that only the baseline lacks cannot have regressed, but every other gate needs its score. */
    public boolean excusesBaseline() {
        return failOnRegression && failUnder.isEmpty() && failOver.isEmpty() && maxDrop.isEmpty();
    }

    public boolean isEmpty() {
        return failUnder.isEmpty() && failOver.isEmpty() && maxDrop.isEmpty() && !failOnRegression && maxLost == null;
    }

    private static void requireKnown(String setting, Map<String, Double> thresholds, List<String> known) {
        for (String name : thresholds.keySet()) {
            if (!known.contains(name)) {
                throw new UsageException(Message.of(
                        Message.setting(setting),
                        " names \"" + name + "\", which is not in the report. It has: " + String.join(", ", known)
                                + "."));
            }
        }
    }
}

package dev.assay.internal.results;

import org.jspecify.annotations.Nullable;

/**
 * One gate's verdict on one figure.
 *
 * @param gate the request's member, such as {@code fail_under}
 * @param key the metric, or its value, that was judged
 * @param system the system that was judged, where there are several
 * @param group the group that was judged, unless it was the whole
 * @param value the figure that was held against the threshold: a score, a drop or a share
 */
public record GateResult(
        String gate,
        String key,
        @Nullable String system,
        @Nullable String group,
        double threshold,
        double value,
        boolean passed,
        String message) {}

package dev.assay.internal.results;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The report on one system.
 *
 * @param title the name of the input
 * @param perRow each row's scores, if the request asked for them
 * @param page what only the HTML page shows, if the request asked for that
 */
public record Summary(
        String title,
        Overview overview,
        Map<String, MetricResult> metrics,
        Map<String, GroupResult> groups,
        @Nullable List<Map<String, @Nullable Object>> perRow,
        @Nullable Page page) {}

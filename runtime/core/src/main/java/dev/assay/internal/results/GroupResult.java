package dev.assay.internal.results;

import java.util.Map;

/** The results on the rows of one group. */
public record GroupResult(long rows, Map<String, MetricResult> metrics) {}

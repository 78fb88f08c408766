package dev.assay.internal.report;

import dev.assay.Report;
import java.util.Map;

/** The results on the rows that share one value of a field. */
public record GroupResult(long rows, Map<String, MetricResult> metrics) implements Report.Group {}

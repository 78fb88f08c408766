package dev.assay.internal.report;

import dev.assay.Report;
import dev.assay.api.Descriptor;
import dev.assay.internal.stats.Range;
import java.util.Map;
import java.util.Optional;

/** One metric's result on the corpus or on a group. */
public record MetricResult(
        String signature, Descriptor descriptor, double score, Map<String, Double> values, Optional<Range> ci95)
        implements Report.Result {}

package dev.assay.internal.results;

import java.util.List;
import java.util.Map;

/** One row's score under every metric of a run, with how it came about. */
public record ExplainedRow(long row, List<Part> parts, Map<String, String> columns, List<Warning> warnings) {
    public record Part(String key, MetricResult result, List<Block> blocks) {}
}

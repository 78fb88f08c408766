package dev.assay;

import dev.assay.api.Counts;
import dev.assay.internal.report.Block;
import dev.assay.internal.report.ExplanationBlocks;
import dev.assay.internal.report.RowSection;
import dev.assay.internal.results.Trees;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.sums.Subtotal;
import dev.assay.spi.render.Document;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The report on one system. */
final class ScoreReport extends RunOutcome implements Report {
    record Subset(long rows, Map<String, MetricResult> metrics) implements Group {}

    final String title;
    final Map<String, MetricResult> withIntervals;

    final List<RowSection> sections = new ArrayList<>();

    /** By key, what the metrics that count categories say of the corpus, such as its confusion matrix. */
    final Map<String, List<Block>> details = new LinkedHashMap<>();

    private final Map<String, MetricResult> metrics;
    private final Map<String, Subset> groups;

    private ScoreReport(Reporter reporter, Map<String, MetricResult> metrics, Map<String, Subset> groups) {
        super(reporter, List.of());

        this.title = reporter.tally.name();
        this.metrics = metrics;
        this.groups = Collections.unmodifiableMap(groups);

        // A page has intervals even if the report does not.
        boolean page = reporter.evaluation.settings().page();
        Subtotal corpus = reporter.tally.corpus();
        withIntervals = page && !reporter.evaluation.settings().intervals()
                ? reporter.results(corpus, reporter.intervals(corpus), 0)
                : metrics;
        for (MetricResult result : page ? metrics.values() : List.<MetricResult>of()) {
            sections.add(
                    new RowSection(reporter.evaluation, reporter.tally, 0, sections.size(), List.of(), result.score()));
        }
        for (int m = 0; m < metrics.size(); m++) {
            OpenMetric metric = reporter.layout.metrics().get(m);
            Counts categories = corpus.categories(reporter.layout.slot(0, m));
            if (!categories.asMap().isEmpty()) {
                details.put(metric.key(), ExplanationBlocks.summary(metric, categories));
            }
        }
    }

    static ScoreReport of(Reporter reporter) {
        Map<String, MetricResult> metrics = judged(reporter, reporter.tally.corpus(), null);
        Map<String, Subset> groups = new LinkedHashMap<>();
        for (Map.Entry<String, Subtotal> group : reporter.tally.groups().entrySet()) {
            Map<String, MetricResult> results = judged(reporter, group.getValue(), group.getKey());
            if (!results.isEmpty()) {
                groups.put(group.getKey(), new Subset(group.getValue().rows(), results));
            }
        }
        return new ScoreReport(reporter, metrics, groups);
    }

    private static Map<String, MetricResult> judged(Reporter reporter, Subtotal rows, @Nullable String group) {
        boolean wanted = reporter.evaluation.settings().intervals();
        Map<String, MetricResult> results =
                rows.rows() == 0 ? Map.of() : reporter.results(rows, wanted ? reporter.intervals(rows) : null, 0);
        reporter.gatekeeper.judge(new Gatekeeper.Subject(null, group), rows, results);
        return results;
    }

    @Override
    public long skipped() {
        return skipped;
    }

    @Override
    public Map<String, MetricResult> metrics() {
        return metrics;
    }

    @Override
    public Map<String, Subset> groups() {
        return groups;
    }

    @Override
    public Map<String, @Nullable Object> toMap() {
        Map<String, Object> trees = new LinkedHashMap<>();
        for (Map.Entry<String, Subset> each : groups.entrySet()) {
            Subset group = each.getValue();
            trees.put(
                    each.getKey(),
                    Trees.object("rows", group.rows(), "metrics", MetricResult.trees(group.metrics(), false)));
        }
        Map<String, Map<String, @Nullable Object>> results = MetricResult.trees(metrics, true);
        results.forEach((key, result) -> {
            if (details.containsKey(key)) {
                result.put("details", details.get(key).stream().map(Block::tree).toList());
            }
        });
        return tree(Map.of("metrics", results), trees);
    }

    @Override
    List<Map<String, MetricResult>> results() {
        return List.of(metrics);
    }

    @Override
    Document document() {
        return new ReportDocument(this);
    }
}

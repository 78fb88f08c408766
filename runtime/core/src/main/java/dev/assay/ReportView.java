package dev.assay;

import dev.assay.internal.results.MetricResult;
import dev.assay.internal.results.Range;
import dev.assay.internal.results.Summary;
import dev.assay.internal.results.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A report, and its parts, as the public interfaces show them. */
record ReportView(Summary summary) implements Report {
    @Override
    public long rows() {
        return summary.overview().rows();
    }

    @Override
    public long skipped() {
        return summary.overview().skipped();
    }

    @Override
    public Map<String, Result> metrics() {
        return results(summary.metrics());
    }

    @Override
    public Map<String, Group> groups() {
        return mapValues(summary.groups(), group -> new GroupView(group.rows(), results(group.metrics())));
    }

    @Override
    public List<Report.Warning> warnings() {
        return warnings(summary.overview().warnings());
    }

    @Override
    public Map<String, String> columns() {
        return summary.overview().columns();
    }

    @Override
    public List<Gate> gates() {
        return Gate.of(summary.overview());
    }

    @Override
    public Map<String, @Nullable Object> toMap() {
        return Trees.of(summary);
    }

    @Override
    public String toJson() {
        return Json.writeIndented(toMap());
    }

    @Override
    public String render(Format format) {
        return format.renderer().render(summary);
    }

    static Map<String, Result> results(Map<String, MetricResult> results) {
        return mapValues(
                results,
                result -> new ResultView(
                        result.signature(),
                        result.score(),
                        result.values(),
                        result.ci95().map(ReportView::interval)));
    }

    static Interval interval(Range range) {
        return new IntervalView(range.low(), range.high());
    }

    static List<Report.Warning> warnings(List<dev.assay.internal.results.Warning> warnings) {
        List<Report.Warning> views = new ArrayList<>();
        for (var warning : warnings) {
            views.add(new WarningView(warning.code(), warning.count(), warning.rows(), warning.message()));
        }
        return Collections.unmodifiableList(views);
    }

    static <A, B> Map<String, B> mapValues(Map<String, A> map, Function<A, B> view) {
        Map<String, B> views = new LinkedHashMap<>();
        map.forEach((key, value) -> views.put(key, view.apply(value)));
        return Collections.unmodifiableMap(views);
    }

    private record ResultView(String signature, double score, Map<String, Double> values, Optional<Interval> ci95)
            implements Result {}

    private record IntervalView(double low, double high) implements Interval {}

    private record GroupView(long rows, Map<String, Result> metrics) implements Group {}

    private record WarningView(String code, long count, List<Long> rows, String message) implements Report.Warning {}
}

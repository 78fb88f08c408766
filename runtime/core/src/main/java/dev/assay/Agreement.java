package dev.assay;

import dev.assay.api.Message;
import dev.assay.api.UsageException;
import dev.assay.internal.agree.Best;
import dev.assay.internal.agree.Findings;
import dev.assay.internal.agree.Measure;
import dev.assay.internal.agree.RatedRow;
import dev.assay.internal.json.Json;
import dev.assay.internal.results.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How well each metric agrees with labels that people gave. A metric for which lower is better is turned round first. */
public final class Agreement implements Outcome {
    final ScoreReport report;
    final Findings findings;

    /** The field of the labels. */
    final String human;

    private final List<Report.Warning> warnings;

    Agreement(ScoreReport report, Findings findings, String human, Function<Message, String> wording) {
        this.report = report;
        this.findings = findings;
        this.human = human;
        List<Report.Warning> all = new ArrayList<>(report.warnings());
        all.addAll(RunWarning.of(findings.warnings, wording));
        this.warnings = Collections.unmodifiableList(all);
    }

    /** Returns how many rows were read and not skipped. */
    public long rows() {
        return report.rows();
    }

    /** Returns how many of them have a label. */
    public long labelled() {
        return findings.labelled;
    }

    /**
     * Returns a metric's figures under their names in JSON: {@code pearson}, {@code spearman}, {@code kendall},
     * {@code auc}, {@code kappa}, {@code true_positive_rate}, {@code true_negative_rate} and {@code estimate}. Those
     * that the rows do not define are left out.
     *
     * @throws UsageException if no metric has the key
     */
    public Map<String, Figure> figures(String key) {
        Map<String, Figure> figures = new LinkedHashMap<>();
        of(key).figures().forEach((name, figure) -> figures.put(name, new Figure(figure)));
        return Collections.unmodifiableMap(figures);
    }

    /** Returns a metric's {@code pearson} and {@code pairwise_accuracy} by system, if the request names systems. */
    public Map<String, Double> bySystem(String key) {
        return Collections.unmodifiableMap(of(key).bySystem());
    }

    @Override
    public List<Report.Warning> warnings() {
        return warnings;
    }

    @Override
    public Map<String, String> columns() {
        return report.columns();
    }

    @Override
    public String toJson() {
        return Json.toPrettyString(toMap());
    }

    @Override
    public Map<String, @Nullable Object> toMap() {
        Map<String, Object> metrics = new LinkedHashMap<>();
        for (int m = 0; m < findings.metrics.size(); m++) {
            metrics.put(findings.metrics.get(m).key(), treeOf(m));
        }
        Map<String, @Nullable Object> tree = Trees.object(
                "schema",
                SCHEMA,
                "rows",
                rows(),
                "labelled",
                labelled(),
                "skipped",
                report.skipped,
                "metrics",
                metrics);
        Best best = findings.best;
        if (best != null) {
            Map<String, Object> leads = new LinkedHashMap<>();
            best.leads().forEach((key, lead) -> leads.put(key, tree(lead)));
            tree.put(
                    "best",
                    Trees.object("metric", best.key(), "clear", best.clear(), "rows", best.rows(), "leads", leads));
        }
        if (findings.meanLabel != null) {
            tree.put("mean_label", tree(findings.meanLabel));
        }
        // The rest, such as the columns that were read, is as in any report.
        report.toMap().forEach(tree::putIfAbsent);
        tree.remove("groups");
        tree.put("warnings", RunWarning.trees(warnings));
        return tree;
    }

    @Override
    public String render(Format format, boolean colour) {
        return format == Format.JSON
                ? Format.json(toMap())
                : format.renderer().render(new AgreementDocument(this), colour);
    }

    MetricResult result(String key) {
        return Objects.requireNonNull(report.metrics().get(key));
    }

    private Map<String, @Nullable Object> treeOf(int index) {
        Findings.OfMetric metric = findings.metrics.get(index);
        Map<String, @Nullable Object> tree = Trees.object(
                "signature",
                result(metric.key()).signature(),
                "labelled",
                metric.rows().size());
        metric.figures().forEach((name, figure) -> tree.put(name, tree(figure)));
        if (!metric.bySystem().isEmpty()) {
            tree.put("systems", bySystem(metric.key()));
        }
        List<Object> rows = new ArrayList<>();
        for (RatedRow row : metric.disagreements()) {
            Map<String, @Nullable Object> line = Trees.object(
                    "row", row.number(), "id", row.id(), "label", row.label(), "score", row.scores()[index]);
            line.remove("id", null);
            rows.add(line);
        }
        tree.put("disagreements", rows);
        return tree;
    }

    private static Map<String, @Nullable Object> tree(Measure figure) {
        return Trees.object("value", figure.value(), "ci95", figure.ci95().ends());
    }

    private Findings.OfMetric of(String key) {
        return findings.metrics.stream()
                .filter(metric -> metric.key().equals(key))
                .findFirst()
                .orElseThrow(() -> new UsageException("the agreement has no \"" + key + "\". It has: "
                        + String.join(", ", report.metrics().keySet()) + "."));
    }

    /** A number with the ends of its 95% interval. */
    public static final class Figure implements Report.Interval {
        private final Measure measure;

        private Figure(Measure measure) {
            this.measure = measure;
        }

        /** Returns the number. */
        public double value() {
            return measure.value();
        }

        @Override
        public double low() {
            return measure.ci95().low();
        }

        @Override
        public double high() {
            return measure.ci95().high();
        }
    }
}

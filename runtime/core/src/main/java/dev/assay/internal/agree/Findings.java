package dev.assay.internal.agree;

import dev.assay.InputException;
import dev.assay.Report;
import dev.assay.internal.spec.Host;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.sums.Warnings;
import dev.assay.spi.render.Figures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** All that a run's scores and labels show. A figure that they do not define is left out, and a warning says why. */
public final class Findings {
    /**
     * What was found of one metric.
     *
     * @param rows the labelled rows that it scored
     * @param figures by row, with any estimate
     */
    public record OfMetric(
            String key,
            List<RatedRow> rows,
            Map<String, Measure> figures,
            Map<String, Double> bySystem,
            List<RatedRow> disagreements) {}

    private static final int FEW_CLUSTERS = 30;

    public final List<OfMetric> metrics = new ArrayList<>();
    public final Warnings warnings = new Warnings();
    public final int labelled;

    /** Each system's mean label. */
    public final Map<String, Double> systems = new TreeMap<>();

    /** What the labels alone say of the mean of all rows, if some rows have none. */
    public final @Nullable Measure meanLabel;

    public final @Nullable Best best;

    private final RatedRows rated;
    private final @Nullable Estimator estimator;
    private final List<String> gaps = new ArrayList<>();
    private final List<String> suspects = new ArrayList<>();

    /** {@code report} is on the same rows, with a group for each system if there are any. */
    public Findings(RatedRows rated, Report report, Host host) {
        rated.requireLabels();
        this.rated = rated;
        labelled = rated.labelled.size();
        Estimator possible = labelled < rated.all.size() ? new Estimator(rated.all) : null;
        estimator = possible != null && possible.canEstimate() ? possible : null;
        meanLabel = estimator == null ? null : estimator.fromLabelsAlone();
        findSystems(report);
        for (int m = 0; m < rated.metrics.size(); m++) {
            metrics.add(ofMetric(m, report, host));
        }
        if (metrics.stream().allMatch(metric -> metric.figures().isEmpty())) {
            throw new InputException("no agreement can be measured. " + String.join(" ", gaps));
        }
        List<Integer> rivals = IntStream.range(0, metrics.size())
                .filter(m -> metrics.get(m).figures().containsKey("spearman"))
                .boxed()
                .toList();
        best = rivals.size() < 2 ? null : Best.among(rivals, rated, host);
        if (best == null && rivals.size() > 1) {
            noteGap("No metric is named the best, since too few labelled rows that differ have a score from all.");
        }
        warn();
    }

    private OfMetric ofMetric(int index, Report report, Host host) {
        OpenMetric metric = rated.metrics.get(index);
        RowAgreement byRow = new RowAgreement(rated.labelled, index, metric, host);
        Map<String, Measure> figures = byRow.figures();
        List<RatedRow> disagreements = figures.isEmpty() ? List.of() : byRow.disagreements();
        if (!figures.containsKey("pearson")) {
            noteGap(whyNoCorrelation(byRow, index));
        }
        for (RatedRow row : rated.labelled) {
            if (!row.hasScore(index)) {
                warnings.add(
                        "label-without-score",
                        "A metric has no finite score for a labelled row, so its agreement leaves the row out.",
                        row.number());
            }
        }
        if (estimator != null && byRow.rows.size() >= RatedRows.FEWEST_LABELS) {
            double[] scores = everyScore(index);
            figures.put("estimate", estimator.estimate(scores));
            if (estimator.labelsLookChosen(scores)) {
                suspects.add(metric.key());
            }
        }
        return new OfMetric(metric.key(), byRow.rows, figures, bySystem(metric, report), disagreements);
    }

    private String whyNoCorrelation(RowAgreement byRow, int index) {
        String key = rated.metrics.get(index).key();
        if (byRow.rows.size() < RatedRows.FEWEST_LABELS) {
            return key + " scored " + byRow.rows.size() + " of the labelled rows, and agreement needs at least "
                    + RatedRows.FEWEST_LABELS + ".";
        }
        RatedRow first = byRow.rows.get(0);
        if (Column.isConstant(byRow.labels.values)) {
            return "\"" + rated.field + "\" is constant: every label"
                    + (byRow.rows.size() < labelled ? " of a row that " + key + " scored" : "") + " is "
                    + Figures.brief(first.label())
                    + ", so nothing correlates with it. Label more rows, until some differ.";
        }
        return Column.isConstant(byRow.scores.values)
                ? key + " is constant: every labelled row scores " + Figures.brief(first.scores()[index])
                        + ", so it has no correlation. Check its fields, or try another metric."
                : key + " has scores too large or too small for Pearson's correlation.";
    }

    /** A row without a score gets the mean one, so that the estimate is still about all rows. */
    private double[] everyScore(int index) {
        double[] scores = rated.all.stream()
                .mapToDouble(row -> Column.merit(row.scores()[index], rated.metrics.get(index)))
                .toArray();
        double mean = Arrays.stream(scores).filter(Double::isFinite).average().orElseThrow();
        return Arrays.stream(scores)
                .map(score -> Double.isFinite(score) ? score : mean)
                .toArray();
    }

    private void findSystems(Report report) {
        if (report.groups().isEmpty()) {
            return;
        }
        systems.putAll(rated.labelled.stream()
                .collect(Collectors.groupingBy(RatedRow::system, Collectors.averagingDouble(RatedRow::label))));
        if (!report.groups().keySet().containsAll(systems.keySet())) {
            throw new InputException(
                    "a row has a list of systems, and its label can be of only one. Give each row one.");
        }
        List<String> unlabelled = new ArrayList<>(report.groups().keySet());
        unlabelled.removeAll(systems.keySet());
        if (!unlabelled.isEmpty()) {
            warnings.addGeneral(
                    "system-without-labels",
                    "Agreement by system leaves out those with no label: " + String.join(", ", unlabelled) + ".");
        }
    }

    private Map<String, Double> bySystem(OpenMetric metric, Report report) {
        Map<String, Double> scores = new TreeMap<>();
        for (String system : systems.keySet()) {
            Report.Group group = Objects.requireNonNull(report.groups().get(system));
            scores.put(
                    system,
                    Objects.requireNonNull(group.metrics().get(metric.key())).score());
        }
        scores.values().removeIf(score -> !Double.isFinite(score));
        Map<String, Double> figures = SystemAgreement.figures(
                scores.values().stream()
                        .mapToDouble(score -> Column.merit(score, metric))
                        .toArray(),
                scores.keySet().stream()
                        .mapToDouble(system -> Objects.requireNonNull(systems.get(system)))
                        .toArray());
        if (!systems.isEmpty() && !figures.containsKey("pearson")) {
            noteGap("A correlation by system needs " + SystemAgreement.FEWEST_TO_CORRELATE
                    + " systems or more, which differ in score and in mean label.");
        }
        return figures;
    }

    private void noteGap(String reason) {
        if (!gaps.contains(reason)) {
            gaps.add(reason);
        }
    }

    private void warn() {
        if (!gaps.isEmpty()) {
            warnings.addGeneral("no-correlation", String.join(" ", gaps));
        }
        if (!suspects.isEmpty()) {
            warnings.addGeneral(
                    "labels-not-random",
                    "The labelled rows score unlike the others on " + String.join(", ", suspects)
                            + ", so they were probably not drawn at random, and the estimate may be wrong. Label a random sample.");
        }
        int clusters = new Clusters(rated.labelled).size();
        if (clusters < FEW_CLUSTERS) {
            warnings.addGeneral(
                    "few-rows",
                    "The intervals rest on fewer than " + FEW_CLUSTERS
                            + (clusters == labelled ? " labels" : " clusters of labelled rows")
                            + ", so they may be too narrow.");
        }
    }
}

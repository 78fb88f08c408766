package dev.assay;

import dev.assay.internal.agree.Best;
import dev.assay.internal.agree.Findings;
import dev.assay.internal.agree.Findings.OfMetric;
import dev.assay.internal.agree.Measure;
import dev.assay.internal.agree.RatedRow;
import dev.assay.spi.render.Canvas;
import dev.assay.spi.render.Cell;
import dev.assay.spi.render.Document;
import dev.assay.spi.render.Figures;
import dev.assay.spi.render.Page;
import dev.assay.spi.render.Table;
import dev.assay.spi.render.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays out how well metrics agree with labels. */
final class AgreementDocument implements Document {
    private static final int DECIMALS = 3;

    /** How many of a metric's disagreements plain text lists. */
    private static final int LISTED = 3;

    private final Agreement agreement;
    private final Findings findings;

    AgreementDocument(Agreement agreement) {
        this.agreement = agreement;
        this.findings = agreement.findings;
    }

    @Override
    public void write(Canvas out) {
        writeTables(out);
        if (findings.metrics.stream().anyMatch(metric -> !metric.disagreements().isEmpty())) {
            out.heading("Rows that disagree most");
            out.table(disagreements());
        }
        verdict().forEach(out::legend);
        out.extent(extent());
        out.warnings(RunWarning.described(agreement.warnings()));
        out.signatures(agreement.report.signatures());
    }

    @Override
    public void writePage(Page out) {
        String title = agreement.report.title;
        out.title(title, "Agreement with \"" + agreement.human + "\" in " + title, verdict(), extent());
        out.warnings(RunWarning.described(agreement.warnings()));
        writeTables(out);
        out.legend("The brackets hold 95% intervals.");
        for (int m = 0; m < findings.metrics.size(); m++) {
            int index = m;
            out.section("metric-" + m, List.of(Cell.text(findings.metrics.get(m).key())), () -> writeRows(index, out));
        }
        out.signatures(agreement.report.signatures());
    }

    @Override
    public List<List<?>> records() {
        List<List<?>> lines = new ArrayList<>();
        lines.add(List.of("metric", "figure", "value", "ci95_low", "ci95_high", "labelled", "signature"));
        for (OfMetric metric : findings.metrics) {
            String key = metric.key();
            List<?> end = List.of(metric.rows().size(), agreement.result(key).signature());
            metric.figures()
                    .forEach((name, figure) -> lines.add(RunOutcome.record(
                            List.of(key, name, figure.value()), figure.ci95().ends(), end)));
            metric.bySystem()
                    .forEach((name, value) ->
                            lines.add(RunOutcome.record(List.of(key, "systems." + name, value, "", ""), end)));
        }
        return lines;
    }

    private void writeTables(Canvas out) {
        writeTable("Correlation by row", out, "pearson", "spearman", "kendall");
        writeTable("Telling a pass from a fail", out, "auc", "kappa", "true_positive_rate", "true_negative_rate");
        if (findings.metrics.stream().anyMatch(metric -> !metric.bySystem().isEmpty())) {
            Table table = new Table(List.of("metric", "pearson", "pairwise accuracy"));
            for (OfMetric metric : findings.metrics) {
                table.add(List.of(
                        Cell.text(metric.key()),
                        cell(metric.bySystem().get("pearson")),
                        cell(metric.bySystem().get("pairwise_accuracy"))));
            }
            out.heading("Corpus scores of " + findings.systems.size() + " systems");
            out.table(table);
        }
        if (findings.meanLabel != null) {
            Table table = new Table(List.of("from", "estimate"));
            table.add(List.of(Cell.text("the labels alone"), cell(findings.meanLabel)));
            for (OfMetric metric : findings.metrics) {
                table.add(List.of(
                        Cell.text("the labels and " + metric.key()),
                        cell(metric.figures().get("estimate"))));
            }
            out.heading("Mean label of all rows");
            out.table(table);
            out.legend("An estimate holds only if the labelled rows were drawn at random.");
            out.gap();
        }
    }

    /** Writes nothing if no metric has the first of the figures. */
    private void writeTable(String heading, Canvas out, String... names) {
        if (findings.metrics.stream().noneMatch(metric -> metric.figures().containsKey(names[0]))) {
            return;
        }
        List<String> header = new ArrayList<>(List.of("metric"));
        Stream.of(names).forEach(name -> header.add(name.replace('_', ' ')));
        Table table = new Table(header);
        for (OfMetric metric : findings.metrics) {
            List<Cell> line = new ArrayList<>(List.of(Cell.text(metric.key())));
            Stream.of(names).forEach(name -> line.add(cell(metric.figures().get(name))));
            table.add(line);
        }
        out.heading(heading);
        out.table(table);
    }

    private Table disagreements() {
        Table table = new Table(List.of("metric", "row", "id", "label", "score"));
        for (int m = 0; m < findings.metrics.size(); m++) {
            OfMetric metric = findings.metrics.get(m);
            for (RatedRow row : metric.disagreements().stream().limit(LISTED).toList()) {
                table.add(List.of(
                        Cell.text(metric.key()),
                        Cell.figure(Long.toString(row.number())),
                        Cell.text(Texts.shorten(Objects.toString(row.id(), ""), 40)),
                        Cell.figure(Figures.brief(row.label())),
                        Cell.figure(Figures.brief(row.scores()[m]))));
            }
        }
        return table;
    }

    private void writeRows(int index, Page out) {
        OfMetric metric = findings.metrics.get(index);
        String direction = agreement.result(metric.key()).direction();
        out.scatter(
                metric.key() + (direction.isEmpty() ? "" : " (" + direction + ")"),
                metric.rows().stream().mapToDouble(row -> row.scores()[index]).toArray(),
                agreement.human,
                metric.rows().stream().mapToDouble(RatedRow::label).toArray());
        if (!metric.disagreements().isEmpty()) {
            out.line(Cell.text("Rows that disagree most").in(Cell.Tone.STRONG));
        }
        for (RatedRow row : metric.disagreements()) {
            String place = "row " + row.number()
                    + (row.id() == null ? "" : ", id " + row.id())
                    + (row.system().isEmpty() ? "" : ", " + row.system());
            out.item(
                    List.of(
                            Cell.figure("label " + Figures.brief(row.label())),
                            Cell.figure("score " + Figures.brief(row.scores()[index])),
                            Cell.text(place).in(Cell.Tone.FAINT),
                            Cell.text(row.texts().getOrDefault("prediction", ""))
                                    .in(Cell.Tone.EXCERPT)),
                    false,
                    () -> row.texts().forEach(out::quote));
        }
    }

    private List<String> verdict() {
        Best best = findings.best;
        if (best == null) {
            return List.of();
        }
        List<String> leads = new ArrayList<>();
        best.leads()
                .forEach((key, lead) -> leads.add(key + " by " + Figures.fixed(lead.value(), DECIMALS) + " "
                        + Scores.brackets(lead.ci95(), DECIMALS)));
        return List.of(
                best.key() + (best.clear() ? " clearly agrees best." : " agrees best, but not clearly."),
                "In Spearman's correlation it leads " + String.join(", ", leads)
                        + (best.rows() < findings.labelled
                                ? ", on the " + Figures.rows(best.rows()) + " that all scored."
                                : "."));
    }

    private String extent() {
        return agreement.report.extent() + ", " + Figures.brief(findings.labelled) + " labelled";
    }

    private static Cell cell(@Nullable Double figure) {
        return Cell.figure(figure == null ? "" : Figures.fixed(figure, DECIMALS));
    }

    private static Cell cell(@Nullable Measure figure) {
        return figure == null ? Cell.figure("") : Scores.cell(figure.value(), figure.ci95(), DECIMALS);
    }
}

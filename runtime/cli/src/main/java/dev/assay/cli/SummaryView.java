package dev.assay.cli;

import dev.assay.cli.Table.Cell;
import dev.assay.internal.report.Csv;
import dev.assay.internal.report.Figures;
import dev.assay.internal.report.GroupResult;
import dev.assay.internal.report.MetricResult;
import dev.assay.internal.report.Summary;
import dev.assay.internal.stats.Range;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** A report in each output format. */
final class SummaryView {
    private final Summary summary;

    SummaryView(Summary summary) {
        this.summary = summary;
    }

    String render(Format format, Style style) {
        return switch (format) {
            case TABLE -> text(style);
            case JSON -> summary.toJson() + "\n";
            case CSV -> csv();
            case MARKDOWN -> markdown();
        };
    }

    static String extent(long rows, long skipped) {
        return Figures.rows(rows) + (skipped == 0 ? "" : ", " + Figures.count(skipped) + " skipped");
    }

    static String signatures(Collection<MetricResult> results, Style style) {
        StringBuilder text = new StringBuilder();
        for (MetricResult result : results) {
            text.append(style.dim(Style.printable(result.signature()))).append('\n');
        }
        return text.toString();
    }

    private String text(Style style) {
        String groups = summary.by() == null ? "" : "\n" + groups(summary.by()).toText(style, "");
        return scores().toText(style, "") + groups + "\n" + extent(summary.rows(), summary.skipped()) + "\n"
                + signatures(summary.metrics().values(), style);
    }

    private String markdown() {
        String groups = summary.by() == null ? "" : "\n" + groups(summary.by()).toMarkdown();
        return scores().toMarkdown() + groups + "\n" + extent(summary.rows(), summary.skipped()) + "\n"
                + Markdown.footer(summary.warnings(), summary.metrics().values());
    }

    private Table scores() {
        Table table = new Table(List.of("metric", "score", "95% interval", "", "details"));
        for (Map.Entry<String, MetricResult> entry : summary.metrics().entrySet()) {
            MetricResult result = entry.getValue();
            int decimals = Figures.decimals(result.descriptor(), result.score());
            StringJoiner details = new StringJoiner("  ");
            for (Map.Entry<String, Double> value : result.values().entrySet()) {
                details.add(value.getKey() + " " + Figures.brief(value.getValue()));
            }
            table.add(List.of(
                    Cell.text(entry.getKey()),
                    Cell.figure(Figures.fixed(result.score(), decimals)).bold(),
                    Cell.figure(
                            result.ci95().isPresent()
                                    ? Figures.interval(result.ci95().get(), decimals)
                                    : ""),
                    Cell.text(result.descriptor().higherIsBetter() ? "" : "lower is better")
                            .dim(),
                    Cell.text(details.toString())));
        }
        return table;
    }

    private Table groups(String by) {
        List<String> header = new ArrayList<>(List.of(by, "rows"));
        header.addAll(summary.metrics().keySet());
        Table table = new Table(header);
        for (Map.Entry<String, GroupResult> group : summary.groups().entrySet()) {
            List<Cell> row = new ArrayList<>(List.of(
                    Cell.text(group.getKey().isEmpty() ? "(blank)" : group.getKey()),
                    Cell.figure(Figures.count(group.getValue().rows()))));
            for (MetricResult result : group.getValue().metrics().values()) {
                int decimals = Figures.decimals(result.descriptor(), result.score());
                row.add(Cell.figure(Figures.fixed(result.score(), decimals)
                        + result.ci95()
                                .map(ci -> " " + Figures.interval(ci, decimals))
                                .orElse("")));
            }
            table.add(row);
        }
        return table;
    }

    /** One line for each figure, so that the columns are the same whatever was asked for. */
    private String csv() {
        StringBuilder csv = new StringBuilder(
                Csv.line(List.of("metric", "score", "ci95_low", "ci95_high", "rows", "by", "group", "signature")));
        appendCsv(summary.metrics(), summary.rows(), "", "", csv);
        summary.groups()
                .forEach((name, group) ->
                        appendCsv(group.metrics(), group.rows(), String.valueOf(summary.by()), name, csv));
        return csv.toString();
    }

    private static void appendCsv(
            Map<String, MetricResult> results, long rows, String by, String group, StringBuilder csv) {
        results.forEach((key, result) -> {
            Range ci = result.ci95().orElse(new Range(Double.NaN, Double.NaN));
            csv.append(
                    Csv.line(List.of(key, result.score(), ci.low(), ci.high(), rows, by, group, result.signature())));
            result.values()
                    .forEach((name, value) ->
                            csv.append(Csv.line(List.of(key + "." + name, value, "", "", rows, by, group, ""))));
        });
    }
}

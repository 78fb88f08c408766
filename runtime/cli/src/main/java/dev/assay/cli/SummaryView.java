package dev.assay.cli;

import dev.assay.internal.report.Csv;
import dev.assay.internal.report.MetricResult;
import dev.assay.internal.report.Summary;
import dev.assay.internal.stats.Range;
import dev.assay.internal.table.Tables;
import java.util.List;
import java.util.Map;

/** A report in each output format. */
final class SummaryView {
    private SummaryView() {}

    static String render(Summary summary, Format format, Style style) {
        if (format == Format.JSON) {
            return summary.toJson() + "\n";
        }
        if (format == Format.CSV) {
            return csv(summary);
        }
        Document document = new Document(format, style);
        document.table(Tables.scores(summary));
        if (summary.by() != null) {
            document.table(Tables.groups(summary));
        }
        return document.finish(
                Tables.extent(summary.rows(), summary.skipped()),
                summary.warnings(),
                summary.metrics().values());
    }

    /** One line for each figure, so that the columns are the same whatever was asked for. */
    private static String csv(Summary summary) {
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
            Range ci = result.ci95().orElse(Range.NONE);
            csv.append(
                    Csv.line(List.of(key, result.score(), ci.low(), ci.high(), rows, by, group, result.signature())));
            result.values()
                    .forEach((name, value) ->
                            csv.append(Csv.line(List.of(key + "." + name, value, "", "", rows, by, group, ""))));
        });
    }
}

package dev.assay.cli;

import dev.assay.internal.compare.Comparison;
import dev.assay.internal.compare.Contender;
import dev.assay.internal.compare.Difference;
import dev.assay.internal.compare.Standing;
import dev.assay.internal.json.Json;
import dev.assay.internal.report.Csv;
import dev.assay.internal.stats.Range;
import dev.assay.internal.table.Tables;
import java.util.List;

/** A comparison in each output format. */
final class ComparisonView {
    private ComparisonView() {}

    static String render(Comparison comparison, Format format, Style style) {
        if (format == Format.JSON) {
            return Json.toPrettyString(comparison.toTree()) + "\n";
        }
        if (format == Format.CSV) {
            return csv(comparison);
        }
        Document document = new Document(format, style);
        document.table(Tables.standing(comparison.corpus()));
        comparison.groups().forEach((name, group) -> {
            document.heading(Tables.groupTitle(comparison, name, group));
            document.table(Tables.standing(group));
        });
        String extent = Tables.extent(comparison.corpus().rows(), comparison.skipped())
                + "; a verdict needs p below 0.05, by paired approximate randomisation";
        return document.finish(
                extent,
                comparison.warnings(),
                comparison.corpus().baseline().metrics().values());
    }

    private static String csv(Comparison comparison) {
        StringBuilder csv = new StringBuilder(Csv.line(List.of(
                "system",
                "metric",
                "score",
                "ci95_low",
                "ci95_high",
                "delta",
                "delta_ci95_low",
                "delta_ci95_high",
                "p_value",
                "p_adjusted",
                "rows",
                "by",
                "group",
                "signature")));
        appendCsv(comparison.corpus(), "", "", csv);
        comparison.groups().forEach((name, group) -> appendCsv(group, String.valueOf(comparison.by()), name, csv));
        return csv.toString();
    }

    private static void appendCsv(Standing standing, String by, String group, StringBuilder csv) {
        Difference none = new Difference(Double.NaN, Double.NaN, Range.NONE, Double.NaN, Double.NaN, true);
        for (Contender system : standing.systems()) {
            system.metrics().forEach((key, result) -> {
                Range ci = result.ci95().orElse(Range.NONE);
                Difference difference = system.differences().getOrDefault(key, none);
                csv.append(Csv.line(List.of(
                        system.name(),
                        key,
                        result.score(),
                        ci.low(),
                        ci.high(),
                        difference.delta(),
                        difference.ci95().low(),
                        difference.ci95().high(),
                        difference.pValue(),
                        difference.pAdjusted(),
                        standing.rows(),
                        by,
                        group,
                        result.signature())));
            });
        }
    }
}

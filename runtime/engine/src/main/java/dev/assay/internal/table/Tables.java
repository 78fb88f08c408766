package dev.assay.internal.table;

import dev.assay.internal.compare.Comparison;
import dev.assay.internal.compare.Contender;
import dev.assay.internal.compare.Difference;
import dev.assay.internal.compare.Standing;
import dev.assay.internal.explain.Block;
import dev.assay.internal.report.Figures;
import dev.assay.internal.report.MetricResult;
import dev.assay.internal.report.Summary;
import dev.assay.internal.rows.Counted;
import dev.assay.internal.table.Cell.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;

/** Builds the tables of a report, a comparison and an explanation. */
public final class Tables {
    private Tables() {}

    public static String extent(long rows, long skipped) {
        return Counted.rows(rows) + (skipped == 0 ? "" : ", " + Counted.digits(skipped) + " skipped");
    }

    public static String score(MetricResult result) {
        return Figures.fixed(result.score(), decimals(result));
    }

    public static String values(MetricResult result) {
        StringJoiner values = new StringJoiner("  ");
        for (Map.Entry<String, Double> value : result.values().entrySet()) {
            values.add(value.getKey() + " " + Figures.brief(value.getValue()));
        }
        return values.toString();
    }

    public static Table scores(Summary summary) {
        Table table = new Table(List.of("metric", "score", "95% interval", "", "details"));
        for (Map.Entry<String, MetricResult> entry : summary.metrics().entrySet()) {
            MetricResult result = entry.getValue();
            table.add(List.of(
                    Cell.text(entry.getKey()),
                    Cell.figure(score(result)).in(Tone.STRONG),
                    Cell.figure(interval(result)),
                    Cell.text(result.descriptor().higherIsBetter() ? "" : "lower is better")
                            .in(Tone.FAINT),
                    Cell.text(values(result))));
        }
        return table;
    }

    public static Table groups(Summary summary) {
        List<String> header = new ArrayList<>(List.of(String.valueOf(summary.by()), "rows"));
        header.addAll(summary.metrics().keySet());
        Table table = new Table(header);
        summary.groups().forEach((name, group) -> {
            List<Cell> row =
                    new ArrayList<>(List.of(Cell.text(groupName(name)), Cell.figure(Counted.digits(group.rows()))));
            for (MetricResult result : group.metrics().values()) {
                row.add(Cell.figure((score(result) + " " + interval(result)).strip()));
            }
            table.add(row);
        });
        return table;
    }

    public static Table standing(Standing standing) {
        Table table = new Table(List.of(
                "metric",
                "system",
                "score",
                "95% interval",
                "difference",
                "95% interval",
                standing.others().size() > 1 ? "p (Holm)" : "p",
                "verdict"));
        for (String key : standing.baseline().metrics().keySet()) {
            for (Contender system : standing.systems()) {
                MetricResult result = system.result(key);
                Difference difference = system.differences().get(key);
                String label = difference != null
                        ? ""
                        : key + (result.descriptor().higherIsBetter() ? "" : " (lower is better)");
                List<Cell> row = new ArrayList<>(List.of(
                        Cell.text(label),
                        Cell.text(system.label()),
                        Cell.figure(score(result)).in(Tone.STRONG),
                        Cell.figure(interval(result))));
                row.addAll(
                        difference == null
                                ? List.of(
                                        Cell.figure(""),
                                        Cell.figure(""),
                                        Cell.figure(""),
                                        Cell.text("baseline").in(Tone.FAINT))
                                : cells(difference, decimals(result)));
                table.add(row);
            }
        }
        return table;
    }

    public static String groupTitle(Comparison comparison, String name, Standing group) {
        return comparison.by() + ": " + groupName(name) + " (" + Counted.rows(group.rows()) + ")";
    }

    /** Returns the first rows of an explanation's table. */
    public static Table grid(Block.Grid grid, int mostRows) {
        Table table = new Table(grid.columns());
        List<List<Object>> rows =
                grid.rows().subList(0, Math.min(mostRows, grid.rows().size()));
        List<DoubleFunction<String>> formats = IntStream.range(0, grid.columns().size())
                .mapToObj(column -> Figures.alike(rows.stream()
                        .mapToDouble(row -> row.get(column) instanceof Number number ? number.doubleValue() : 0)
                        .toArray()))
                .toList();
        for (List<Object> row : rows) {
            table.add(IntStream.range(0, row.size())
                    .mapToObj(column -> row.get(column) instanceof Number number
                            ? Cell.figure(formats.get(column).apply(number.doubleValue()))
                            : Cell.text(row.get(column).toString()))
                    .toList());
        }
        return table;
    }

    private static List<Cell> cells(Difference difference, int decimals) {
        Tone tone = difference.isRegression() ? Tone.BAD : difference.isSignificant() ? Tone.GOOD : Tone.PLAIN;
        return List.of(
                Cell.figure(Figures.signed(difference.delta(), decimals)).in(tone),
                Cell.figure("[" + Figures.signed(difference.ci95().low(), decimals) + ", "
                        + Figures.signed(difference.ci95().high(), decimals) + "]"),
                Cell.figure(Figures.fixed(difference.pAdjusted(), 4)),
                Cell.text(difference.verdict()).in(tone));
    }

    private static String groupName(String name) {
        return name.isEmpty() ? "(blank)" : name;
    }

    private static String interval(MetricResult result) {
        return result.ci95().isPresent() ? Figures.interval(result.ci95().get(), decimals(result)) : "";
    }

    private static int decimals(MetricResult result) {
        return Figures.decimals(result.descriptor(), result.score());
    }
}

package dev.assay.internal.table;

import dev.assay.internal.results.Block;
import dev.assay.internal.results.Contender;
import dev.assay.internal.results.Difference;
import dev.assay.internal.results.Figures;
import dev.assay.internal.results.Leaderboard;
import dev.assay.internal.results.MetricResult;
import dev.assay.internal.results.Overview;
import dev.assay.internal.results.Standing;
import dev.assay.internal.results.Summary;
import dev.assay.internal.rows.Counted;
import dev.assay.internal.table.Cell.Tone;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;

/** Builds the tables of a report, a comparison and an explanation. */
public final class Tables {
    private Tables() {}

    public static String extent(Overview overview) {
        return Counted.rows(overview.rows())
                + (overview.skipped() == 0 ? "" : ", " + Counted.digits(overview.skipped()) + " skipped");
    }

    /** Returns the signatures, after the number of references: a score depends on that as it does on an option. */
    public static List<String> signatures(Overview overview, Collection<MetricResult> results) {
        List<String> lines = new ArrayList<>();
        Overview.References references = overview.references();
        if (references != null) {
            lines.add("references in a row: " + references.least()
                    + (references.most() > references.least() ? " to " + references.most() : ""));
        }
        for (MetricResult result : results) {
            lines.add(result.signature());
        }
        return lines;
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

    public static Table scores(Map<String, MetricResult> results) {
        Table table = new Table(List.of("metric", "score", "95% interval", "", "details"));
        for (Map.Entry<String, MetricResult> entry : results.entrySet()) {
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
        List<String> header =
                new ArrayList<>(List.of(String.valueOf(summary.overview().by()), "rows"));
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

    public static Table leaderboard(Leaderboard board) {
        List<String> header = new ArrayList<>(List.of("rank", "cluster", "system"));
        board.systems()
                .get(0)
                .metrics()
                .forEach((key, result) -> header.addAll(List.of(
                        key + (result.descriptor().higherIsBetter() ? "" : " (lower is better)"), "95% interval")));
        Table table = new Table(header);
        for (int place = 0; place < board.systems().size(); place++) {
            Contender system = board.systems().get(place);
            List<Cell> row = new ArrayList<>(List.of(
                    Cell.figure(Integer.toString(place + 1)),
                    Cell.figure(board.clusters().get(place).toString()),
                    Cell.text(system.label())));
            for (MetricResult result : system.metrics().values()) {
                row.add(Cell.figure(score(result)).in(Tone.STRONG));
                row.add(Cell.figure(interval(result)));
            }
            table.add(row);
        }
        return table;
    }

    public static String clusterRule(Leaderboard board) {
        return "every system of a cluster beats all below it on "
                + board.systems().get(0).metrics().keySet().iterator().next()
                + " with p below 0.05, by paired approximate randomisation";
    }

    public static String groupTitle(Overview overview, String name, long rows) {
        return overview.by() + ": " + groupName(name) + " (" + Counted.rows(rows) + ")";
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

    public static String groupName(String name) {
        return name.isEmpty() ? "(blank)" : name;
    }

    private static String interval(MetricResult result) {
        return result.ci95().isPresent() ? Figures.interval(result.ci95().get(), decimals(result)) : "";
    }

    private static int decimals(MetricResult result) {
        return Figures.decimals(result.descriptor(), result.score());
    }
}

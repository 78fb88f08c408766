package dev.assay.internal.table;

import dev.assay.internal.results.Block;
import dev.assay.internal.results.Contender;
import dev.assay.internal.results.Difference;
import dev.assay.internal.results.Figures;
import dev.assay.internal.results.GroupResult;
import dev.assay.internal.results.MetricResult;
import dev.assay.internal.results.Overview;
import dev.assay.internal.results.Standing;
import dev.assay.internal.results.Summary;
import dev.assay.internal.rows.Counted;
import dev.assay.internal.table.Cell.Tone;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
        for (Map.Entry<String, List<String>> rules : overview.rules().entrySet()) {
            lines.add(rules.getKey() + ": " + String.join(", then ", rules.getValue()));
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
        List<List<Cell>> columns = summary.metrics().keySet().stream()
                .map(key -> Scores.column(summary.groups().values().stream()
                        .map(group -> Objects.requireNonNull(group.metrics().get(key)))
                        .toList()))
                .toList();
        int line = 0;
        for (Map.Entry<String, GroupResult> group : summary.groups().entrySet()) {
            List<Cell> row = new ArrayList<>(List.of(
                    Cell.text(groupName(group.getKey())),
                    Cell.figure(Counted.digits(group.getValue().rows()))));
            for (List<Cell> column : columns) {
                row.add(column.get(line));
            }
            table.add(row);
            line++;
        }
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
                Differences.pTitle(List.of(standing)),
                "verdict"));
        standing.baseline().metrics().forEach((key, baseline) -> {
            table.rule();
            List<Cell> scores = Scores.column(standing.systems(), key);
            for (int i = 0; i < scores.size(); i++) {
                Contender system = standing.systems().get(i);
                String label = i > 0 ? "" : key + (baseline.descriptor().higherIsBetter() ? "" : " (lower is better)");
                List<Cell> row = new ArrayList<>(List.of(Cell.text(label), Cell.text(system.label())));
                row.addAll(apart(scores.get(i)));
                if (i == 0) {
                    row.addAll(Collections.nCopies(3, Cell.figure("")));
                    row.add(Cell.text("baseline").in(Tone.FAINT));
                } else {
                    Difference difference = system.difference(key);
                    row.addAll(apart(Differences.delta(difference, decimals(system.result(key)))));
                    row.addAll(List.of(Differences.p(difference), Differences.verdict(difference)));
                }
                table.add(row);
            }
        });
        return table;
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

    /** Gives a figure's interval a column of its own. */
    private static List<Cell> apart(Cell figure) {
        return List.of(figure.with(null), Cell.figure(figure.ends()));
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

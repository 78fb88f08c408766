package dev.assay.internal.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.internal.json.Json;
import dev.assay.internal.results.ComparedSystems;
import dev.assay.internal.results.Contender;
import dev.assay.internal.results.Difference;
import dev.assay.internal.results.Leaderboard;
import dev.assay.internal.results.MetricResult;
import dev.assay.internal.results.Overview;
import dev.assay.internal.results.Range;
import dev.assay.internal.results.RankedSystems;
import dev.assay.internal.results.Renderer;
import dev.assay.internal.results.ScoredRow;
import dev.assay.internal.results.Standing;
import dev.assay.internal.results.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Writes one line for each figure, so that the columns are the same whatever was asked for. */
public final class CsvRenderer implements Renderer {
    @Override
    public String format() {
        return "csv";
    }

    @Override
    public String escape(String text) {
        return Csv.text(text);
    }

    @Override
    public String render(Summary summary) {
        StringBuilder csv = new StringBuilder("metric,score,ci95_low,ci95_high,rows,by,group,signature\n");
        append(summary.metrics(), List.of(summary.overview().rows(), "", ""), csv);
        summary.groups()
                .forEach((name, group) -> append(group.metrics(), place(summary.overview(), name, group.rows()), csv));
        return Style.withoutRareControls(csv.toString());
    }

    @Override
    public String render(ComparedSystems comparison) {
        StringBuilder csv =
                new StringBuilder("system,metric,score,ci95_low,ci95_high,delta,delta_ci95_low,delta_ci95_high,"
                        + "p_value,p_adjusted,rows,by,group,signature\n");
        append(comparison.corpus(), List.of(comparison.corpus().rows(), "", ""), csv);
        comparison
                .groups()
                .forEach((name, group) -> append(group, place(comparison.overview(), name, group.rows()), csv));
        return Style.withoutRareControls(csv.toString());
    }

    @Override
    public String render(RankedSystems ranking) {
        StringBuilder csv =
                new StringBuilder("system,rank,cluster,metric,score,ci95_low,ci95_high,rows,by,group,signature\n");
        append(ranking.corpus(), List.of(ranking.corpus().rows(), "", ""), csv);
        ranking.groups().forEach((name, group) -> append(group, place(ranking.overview(), name, group.rows()), csv));
        return Style.withoutRareControls(csv.toString());
    }

    @Override
    public byte[] rowHeader(ScoredRow.Columns columns) {
        return line(List.of("row", "id"), columns.kept(), columns.figures(), columns.texts())
                .getBytes(UTF_8);
    }

    @Override
    public byte[] rowLines(List<ScoredRow> rows) {
        StringBuilder lines = new StringBuilder();
        for (ScoredRow row : rows) {
            List<Object> cells = new ArrayList<>(List.of(row.number(), Objects.requireNonNullElse(row.id(), "")));
            for (int column = 0; column < row.columns().kept().size(); column++) {
                Object kept = Objects.requireNonNullElse(row.kept(column), "");
                cells.add(kept instanceof List || kept instanceof Map ? new String(Json.toBytes(kept), UTF_8) : kept);
            }
            for (int column = 0; column < row.columns().figures().size(); column++) {
                cells.add(row.figure(column));
            }
            for (int column = 0; column < row.columns().texts().size(); column++) {
                cells.add(Objects.requireNonNullElse(row.text(column), ""));
            }
            lines.append(Csv.line(cells));
        }
        return lines.toString().getBytes(UTF_8);
    }

    private static void append(Map<String, MetricResult> results, List<?> place, StringBuilder csv) {
        results.forEach((key, result) -> {
            csv.append(line(score(key, result), place, List.of(result.signature())));
            result.values()
                    .forEach((name, value) ->
                            csv.append(line(List.of(key + "." + name, value, "", ""), place, List.of(""))));
        });
    }

    private static void append(Standing standing, List<?> place, StringBuilder csv) {
        Difference none = new Difference(Double.NaN, Double.NaN, Range.NONE, Double.NaN, Double.NaN, true);
        for (Contender system : standing.systems()) {
            system.metrics().forEach((key, result) -> {
                Difference test = system.differences().getOrDefault(key, none);
                List<Double> figures =
                        List.of(test.delta(), test.ci95().low(), test.ci95().high(), test.pValue(), test.pAdjusted());
                csv.append(
                        line(List.of(system.name()), score(key, result), figures, place, List.of(result.signature())));
            });
        }
    }

    private static void append(Leaderboard board, List<?> place, StringBuilder csv) {
        for (int i = 0; i < board.systems().size(); i++) {
            List<?> system = List.of(
                    board.systems().get(i).name(), i + 1, board.clusters().get(i));
            board.systems()
                    .get(i)
                    .metrics()
                    .forEach((key, result) ->
                            csv.append(line(system, score(key, result), place, List.of(result.signature()))));
        }
    }

    private static List<?> score(String key, MetricResult result) {
        Range interval = result.ci95().orElse(Range.NONE);
        return List.of(key, result.score(), interval.low(), interval.high());
    }

    private static List<?> place(Overview overview, String group, long rows) {
        return List.of(rows, String.valueOf(overview.by()), group);
    }

    private static String line(List<?>... parts) {
        return Csv.line(Stream.of(parts).flatMap(List::stream).toList());
    }
}

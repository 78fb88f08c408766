package dev.assay.internal.page;

import dev.assay.internal.page.TableHtml.Column;
import dev.assay.internal.page.TableHtml.Content;
import dev.assay.internal.page.TableHtml.Role;
import dev.assay.internal.results.ComparedSystems;
import dev.assay.internal.results.Contender;
import dev.assay.internal.results.Difference;
import dev.assay.internal.results.MetricResult;
import dev.assay.internal.results.Range;
import dev.assay.internal.results.Standing;
import dev.assay.internal.rows.Counted;
import dev.assay.internal.table.Cell;
import dev.assay.internal.table.Differences;
import dev.assay.internal.table.Scores;
import dev.assay.internal.table.Tables;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Draws a comparison's differences with their intervals and verdicts, one metric after another. */
final class DifferenceHtml {
    private record InGroup(String group, Standing standing, Contender system) {}

    private DifferenceHtml() {}

    /** {@code titles} gives the markup of a metric's name. */
    static void corpus(Standing corpus, Function<String, String> titles, int budget, Html out) {
        TableHtml table = table("system", List.of("score"), List.of(corpus));
        int left = corpus.baseline().metrics().size();
        for (String key : corpus.baseline().metrics().keySet()) {
            if (table.bytes() >= budget) {
                break;
            }
            left--;
            Plot plot = start(
                    table,
                    titles.apply(key),
                    1,
                    corpus.baseline().result(key),
                    corpus.others().stream()
                            .map(system -> system.difference(key))
                            .toList());
            List<Cell> scores = Scores.column(corpus.systems(), key);
            table.add(
                    "baseline",
                    List.of(
                            Content.of(Cell.text(corpus.baseline().label())),
                            Content.of(scores.get(0)),
                            Content.plot(plot.draw(Double.NaN, Range.NONE, Cell.Tone.PLAIN)),
                            Content.NONE,
                            Content.NONE,
                            Content.of(Cell.text("baseline").in(Cell.Tone.FAINT))));
            for (int i = 1; i < scores.size(); i++) {
                Contender system = corpus.systems().get(i);
                table.add(
                        "",
                        line(
                                List.of(Content.of(Cell.text(system.label())), Content.of(scores.get(i))),
                                system,
                                key,
                                plot));
            }
        }
        table.draw(out);
        out.omitted(left, "metrics");
        footnotes(List.of(corpus), out);
    }

    /** The largest drop comes first, so that it is the last to be left out. */
    static void groups(ComparedSystems comparison, Function<String, String> titles, int budget, Html out) {
        List<InGroup> lines = new ArrayList<>();
        comparison
                .groups()
                .forEach((group, standing) ->
                        standing.others().forEach(system -> lines.add(new InGroup(group, standing, system))));
        TableHtml table = table(
                String.valueOf(comparison.overview().by()),
                List.of("baseline", "system"),
                comparison.groups().values());
        Map<String, MetricResult> metrics = comparison.corpus().baseline().metrics();
        int metricsLeft = metrics.size();
        int linesLeft = metrics.size() * lines.size();
        for (Map.Entry<String, MetricResult> metric : metrics.entrySet()) {
            String key = metric.getKey();
            int limit = table.bytes() + (budget - table.bytes()) / metricsLeft--;
            lines.sort(Comparator.comparing(
                            (InGroup line) -> !line.system().difference(key).isRegression())
                    .thenComparingDouble(line -> -line.system().difference(key).drop())
                    .thenComparing(InGroup::group));
            Plot plot = start(
                    table,
                    titles.apply(key),
                    2,
                    metric.getValue(),
                    lines.stream().map(line -> line.system().difference(key)).toList());
            for (int i = 0; i < lines.size() && table.bytes() < limit; i++, linesLeft--) {
                table.add(
                        "", line(nameAndScores(lines.get(i), key), lines.get(i).system(), key, plot));
            }
        }
        table.draw(out);
        out.omitted(linesLeft, "lines");
        footnotes(comparison.groups().values(), out);
    }

    private static List<Content> nameAndScores(InGroup line, String key) {
        List<Cell> scores = Scores.column(List.of(line.standing().baseline(), line.system()), key);
        return List.of(
                Content.of(
                        Cell.text(Tables.groupName(line.group())),
                        line.system().label() + ", "
                                + Counted.rows(line.standing().rows())),
                Content.of(scores.get(0), ""),
                Content.of(scores.get(1), ""));
    }

    private static TableHtml table(String name, List<String> scores, Collection<Standing> standings) {
        List<Column> columns = new ArrayList<>(List.of(new Column(name, Role.NAME)));
        scores.forEach(title -> columns.add(new Column(title, Role.FIGURE)));
        columns.add(new Column("", Role.PLOT));
        columns.add(new Column("difference", Role.FIGURE));
        columns.add(new Column(Differences.pTitle(standings).replace(' ', '\u00a0'), Role.FIGURE));
        columns.add(new Column("verdict", Role.VERDICT));
        return new TableHtml(columns);
    }

    /** Adds the line that names a metric and shows its scale. */
    private static Plot start(
            TableHtml table, String title, int scoreColumns, MetricResult metric, List<Difference> differences) {
        boolean higherIsBetter = metric.descriptor().higherIsBetter();
        Plot plot = Plot.ofDifferences(differences, higherIsBetter);
        List<Content> line = new ArrayList<>(
                List.of(new Content(title + (higherIsBetter ? "" : "<small>lower is better</small>"), 0)));
        line.addAll(Collections.nCopies(scoreColumns, Content.NONE));
        line.addAll(List.of(Content.plot(plot.axis()), Content.NONE, Content.NONE, Content.NONE));
        table.add("metric", line);
        return plot;
    }

    private static List<Content> line(List<Content> start, Contender system, String key, Plot plot) {
        Difference difference = system.difference(key);
        List<Content> line = new ArrayList<>(start);
        line.add(Content.plot(plot.draw(difference.delta(), difference.ci95(), Differences.tone(difference))));
        line.add(Content.of(Differences.delta(difference, Scores.decimals(List.of(system.result(key))))));
        line.add(Content.of(Differences.p(difference)));
        line.add(Content.of(Differences.verdict(difference)));
        return line;
    }

    private static void footnotes(Collection<Standing> standings, Html out) {
        Differences.footnotes(standings).forEach(footnote -> out.element("p class=legend", footnote));
    }
}

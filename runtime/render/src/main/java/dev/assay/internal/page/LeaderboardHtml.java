package dev.assay.internal.page;

import dev.assay.internal.page.TableHtml.Column;
import dev.assay.internal.page.TableHtml.Content;
import dev.assay.internal.page.TableHtml.Role;
import dev.assay.internal.results.Leaderboard;
import dev.assay.internal.results.MetricResult;
import dev.assay.internal.results.Range;
import dev.assay.internal.table.Cell;
import dev.assay.internal.table.Leaderboards;
import dev.assay.internal.table.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;

/** Draws a ranking's table, with a plot of the first metric and the ranks that each system beats. */
final class LeaderboardHtml {
    private static final int RANK = 0;
    private static final int CLUSTER = 1;
    private static final int SYSTEM = 2;
    private static final int PLOT = 3;

    private LeaderboardHtml() {}

    static void draw(Leaderboard board, int budget, Html out) {
        String key = Leaderboards.firstMetric(board);
        List<MetricResult> results =
                board.systems().stream().map(system -> system.result(key)).toList();
        Plot plot = Plot.ofScores(key, results);
        Table table = Leaderboards.table(board);
        List<List<Cell>> lines = table.lines();

        List<Column> columns = TableHtml.columns(lines.get(0));
        columns.set(RANK, new Column("rank", Role.PLACE));
        columns.set(CLUSTER, new Column("cluster", Role.CLUSTER));
        columns.set(SYSTEM, new Column("system", Role.NAME));
        columns.add(PLOT, new Column("", Role.PLOT, Content.plot(plot.axis())));
        columns.add(new Column("beats ranks", Role.TEXT));
        TableHtml html = new TableHtml(columns);
        int place = 0;
        for (; place < results.size() && html.bytes() < budget; place++) {
            MetricResult result = results.get(place);
            List<Content> line = new ArrayList<>(
                    lines.get(place + 1).stream().map(Content::of).toList());
            line.add(PLOT, Content.plot(plot.draw(result.score(), result.ci95().orElse(Range.NONE), Cell.Tone.STRONG)));
            line.add(Content.of(Cell.text(ranges(Leaderboards.beaten(board, place)))));
            html.add(table.hasRuleAbove(place + 1) ? "ruled" : "", line);
        }
        html.draw(out);
        out.omitted(results.size() - place, "systems");
    }

    /** Writes places as ranks, such as "3, 5–15". */
    private static String ranges(BitSet places) {
        StringJoiner ranges = new StringJoiner(", ").setEmptyValue("none");
        for (int from = places.nextSetBit(0), end; from >= 0; from = places.nextSetBit(end)) {
            end = places.nextClearBit(from);
            ranges.add(end == from + 1 ? Integer.toString(end) : (from + 1) + "–" + end);
        }
        return ranges.toString();
    }
}

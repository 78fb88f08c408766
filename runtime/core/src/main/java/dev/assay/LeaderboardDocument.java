package dev.assay;

import dev.assay.spi.render.Canvas;
import dev.assay.spi.render.Cell;
import dev.assay.spi.render.Document;
import dev.assay.spi.render.Figures;
import dev.assay.spi.render.Page;
import dev.assay.spi.render.Plot;
import dev.assay.spi.render.Table;
import dev.assay.spi.render.Texts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Lays out a ranking: a table with a line for each system, and another for each group. */
record LeaderboardDocument(Ranking ranking) implements Document {
    private static final int BYTES_OF_GROUPS = 1_300_000;

    @Override
    public void write(Canvas out) {
        out.table(table(ranking.systems(), false));
        ranking.groups().forEach((name, group) -> {
            out.heading(ranking.groupTitle(name));
            out.table(table(group, false));
        });
        out.extent(ranking.extent());
        out.legend(legend());
        ranking.writeEnd(out);
    }

    @Override
    public void writePage(Page out) {
        String systems = ranking.systems().size() + " systems";
        out.title(
                systems + ", ranked",
                Headline.of(ranking.systems(), firstMetric()),
                List.of(),
                systems + " on " + ranking.extent());
        out.gates(ranking.gates());
        out.table(table(ranking.systems(), true));
        out.legend(
                legend() + " A cluster ends only where that holds, so a system may still beat another of its own."
                        + " The plot and the ranks beaten are by " + firstMetric()
                        + " too, and p is not corrected for the number of pairs."
                        + " The test compares two systems row by row, so it can tell them apart even where their intervals overlap.");
        out.warnings(RunWarning.described(ranking.warnings()));
        if (!ranking.groups().isEmpty()) {
            out.heading("By " + ranking.by);
        }
        int limit = out.bytes() + BYTES_OF_GROUPS;
        int left = ranking.groups().size();
        for (Map.Entry<String, List<Ranking.Entry>> group : ranking.groups().entrySet()) {
            if (out.bytes() < limit) {
                List<Cell> summary = List.of(
                        Cell.text(Texts.orBlank(group.getKey()))
                                .as(Cell.Role.NAME)
                                .in(Cell.Tone.STRONG),
                        Cell.text(Figures.rows(ranking.rowsOf(group.getKey()))).in(Cell.Tone.FAINT),
                        Cell.text(Headline.of(group.getValue(), firstMetric())));
                out.item(summary, false, () -> out.table(table(group.getValue(), true)));
                left--;
            }
        }
        out.omitted(left, "groups");
        ranking.everyRow.write(
                ranking.systems().get(1).name(), ranking.systems().get(0).name(), out);
        out.signatures(ranking.signatures());
    }

    @Override
    public List<List<?>> records() {
        List<List<?>> lines = new ArrayList<>();
        lines.add(
                List.of("system rank cluster metric score ci95_low ci95_high rows by group signature".split(" ", -1)));
        addRecords(ranking.systems(), List.of(ranking.rows(), "", ""), lines);
        ranking.groups()
                .forEach((name, group) -> addRecords(group, List.of(ranking.rowsOf(name), ranking.by, name), lines));
        return lines;
    }

    private static void addRecords(List<Ranking.Entry> board, List<?> place, List<List<?>> lines) {
        for (Ranking.Entry each : board) {
            List<?> system = List.of(each.name(), board.indexOf(each) + 1, each.cluster());
            each.results.forEach((key, result) ->
                    lines.add(RunOutcome.record(system, result.figures(key), place, List.of(result.signature()))));
        }
    }

    /** Only a page has room for the plot and for the ranks that each system beats. */
    private Table table(List<Ranking.Entry> board, boolean onPage) {
        List<String> header = new ArrayList<>(List.of("rank", "cluster", "system", ""));
        List<List<Cell>> columns = new ArrayList<>();
        metrics().forEach((key, result) -> {
            header.add(key + (result.descriptor().higherIsBetter() ? "" : " ↓"));
            columns.add(Scores.column(board, key));
        });
        header.add("beats ranks");
        Table table = new Table(header, "systems");
        Plot scale = Scores.scale(board, firstMetric());
        for (Ranking.Entry system : board) {
            int place = board.indexOf(system);
            MetricResult first = system.result(firstMetric());
            List<Cell> row = new ArrayList<>(List.of(
                    Cell.figure(Integer.toString(place + 1)).as(Cell.Role.PLACE),
                    Cell.figure(Integer.toString(system.cluster())).as(Cell.Role.CLUSTER),
                    Cell.text(system.label).as(Cell.Role.NAME),
                    Cell.of(scale.with(
                                    first.score(),
                                    first.interval().low(),
                                    first.interval().high()))
                            .in(Cell.Tone.STRONG)));
            columns.forEach(column -> row.add(column.get(place)));
            row.add(Cell.text(onPage ? ranks(system.beaten) : ""));
            boolean startsCluster =
                    place > 0 && system.cluster() != board.get(place - 1).cluster();
            table.add(startsCluster ? Table.Line.RULED : Table.Line.PLAIN, row);
        }
        return table;
    }

    private String legend() {
        boolean hasArrow = metrics().values().stream()
                .anyMatch(result -> !result.descriptor().higherIsBetter());
        return "Scores have 95% intervals" + (hasArrow ? ", and ↓ means that lower is better." : ".")
                + " Systems in one cluster count as tied, and each beats all those of later clusters on "
                + firstMetric()
                + " (p below 0.05, by paired approximate randomisation).";
    }

    /** Writes places as ranks, such as "3, 5–15". */
    private static String ranks(BitSet places) {
        StringJoiner ranges = new StringJoiner(", ").setEmptyValue("none");
        for (int from = places.nextSetBit(0), end; from >= 0; from = places.nextSetBit(end)) {
            end = places.nextClearBit(from);
            ranges.add(end == from + 1 ? Integer.toString(end) : (from + 1) + "–" + end);
        }
        return ranges.toString();
    }

    private Map<String, MetricResult> metrics() {
        return ranking.systems().get(0).results;
    }

    private String firstMetric() {
        return metrics().keySet().iterator().next();
    }
}

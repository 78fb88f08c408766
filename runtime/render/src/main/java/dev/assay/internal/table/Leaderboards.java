package dev.assay.internal.table;

import dev.assay.internal.results.Leaderboard;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Builds a ranking's table, with one line for each system, and the words that go with it. */
public final class Leaderboards {
    private Leaderboards() {}

    public static Table table(Leaderboard board) {
        List<String> header = new ArrayList<>(List.of("rank", "cluster", "system"));
        List<List<Cell>> columns = new ArrayList<>();
        board.systems().get(0).metrics().forEach((key, result) -> {
            header.add(key + (result.descriptor().higherIsBetter() ? "" : " ↓"));
            columns.add(Scores.column(board.systems(), key));
        });
        Table table = new Table(header);
        for (int place = 0; place < board.systems().size(); place++) {
            if (place > 0
                    && !board.clusters().get(place).equals(board.clusters().get(place - 1))) {
                table.rule();
            }
            List<Cell> row = new ArrayList<>(List.of(
                    Cell.figure(Integer.toString(place + 1)),
                    Cell.figure(board.clusters().get(place).toString()),
                    Cell.text(board.systems().get(place).label())));
            for (List<Cell> column : columns) {
                row.add(column.get(place));
            }
            table.add(row);
        }
        return table;
    }

    /** Returns the key of the metric that the systems are sorted by. */
    public static String firstMetric(Leaderboard board) {
        return board.systems().get(0).metrics().keySet().iterator().next();
    }

    /** Says how to read the table. */
    public static String legend(Leaderboard board) {
        boolean hasArrow = board.systems().get(0).metrics().values().stream()
                .anyMatch(result -> !result.descriptor().higherIsBetter());
        return "Scores have 95% intervals" + (hasArrow ? ", and ↓ means that lower is better." : ".")
                + " Every system beats all those of later clusters on " + firstMetric(board)
                + " (p below 0.05, by paired approximate randomisation).";
    }

    /** Returns the places below a system's that it clearly beats on the first metric, counting from 0. */
    public static BitSet beaten(Leaderboard board, int place) {
        BitSet beaten = new BitSet();
        for (Leaderboard.Pair pair : board.pairs()) {
            if (pair.higher() == place
                    && pair.differences().values().iterator().next().isClearlyBetter()) {
                beaten.set(pair.lower());
            }
        }
        return beaten;
    }
}

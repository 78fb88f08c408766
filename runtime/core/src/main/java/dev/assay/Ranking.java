package dev.assay;

import dev.assay.internal.results.Leaderboard;
import dev.assay.internal.results.RankedSystems;
import dev.assay.internal.results.Trees;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A leaderboard of systems, on the same rows, with every pair tested. */
public final class Ranking implements Outcome {
    private final RankedSystems ranked;

    Ranking(RankedSystems ranked) {
        this.ranked = ranked;
    }

    /** Returns how many rows were paired and not skipped. */
    public long rows() {
        return ranked.overview().rows();
    }

    /** Returns the systems, the best on the first metric first. */
    public List<Entry> systems() {
        return entries(ranked.corpus());
    }

    /** Returns the leaderboard within each group. */
    public Map<String, List<Entry>> groups() {
        return ReportView.mapValues(ranked.groups(), Ranking::entries);
    }

    @Override
    public List<Report.Warning> warnings() {
        return ReportView.warnings(ranked.overview().warnings());
    }

    @Override
    public Map<String, String> columns() {
        return ranked.overview().columns();
    }

    @Override
    public List<Gate> gates() {
        return Gate.of(ranked.overview());
    }

    @Override
    public Map<String, @Nullable Object> toMap() {
        return Trees.of(ranked);
    }

    @Override
    public String toJson() {
        return Json.writeIndented(toMap());
    }

    @Override
    public String render(Format format) {
        return format.renderer().render(ranked);
    }

    private static List<Entry> entries(Leaderboard board) {
        return IntStream.range(0, board.systems().size())
                .mapToObj(place -> new Entry(board, place))
                .toList();
    }

    /** One system's results. */
    public static final class Entry {
        private final Leaderboard board;
        private final int place;

        private Entry(Leaderboard board, int place) {
            this.board = board;
            this.place = place;
        }

        /** Returns the system's name. */
        public String name() {
            return board.systems().get(place).name();
        }

        /** Returns its cluster, from 1. Every system of a cluster is significantly better than all in later ones. */
        public int cluster() {
            return board.clusters().get(place);
        }

        /** Returns each metric's result by its key. */
        public Map<String, Report.Result> metrics() {
            return ReportView.results(board.systems().get(place).metrics());
        }

        /** Returns its differences from each system below it, by that system's name and then by metric. */
        public Map<String, Map<String, Difference>> differences() {
            Map<String, Map<String, Difference>> byName = new LinkedHashMap<>();
            for (Leaderboard.Pair pair : board.pairs()) {
                if (pair.higher() == place) {
                    byName.put(
                            board.systems().get(pair.lower()).name(),
                            ReportView.mapValues(pair.differences(), Difference::new));
                }
            }
            return byName;
        }
    }
}

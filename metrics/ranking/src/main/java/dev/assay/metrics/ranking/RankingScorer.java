package dev.assay.metrics.ranking;

import dev.assay.api.Batch;
import dev.assay.api.Derivation;
import dev.assay.api.Explanation;
import dev.assay.api.Layout;
import dev.assay.api.Message;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Averages one measure over the queries that have judgments. */
final class RankingScorer implements Scorer {
    private static final Layout LAYOUT = Layout.statistics("score");
    private static final int RESULTS_EXPLAINED = 20;

    /** Lets all ranking metrics of a run share the reading and ordering of a batch. */
    private static final Derivation<JudgedRanking[]> JUDGED = RankingScorer::judge;

    private final Measure measure;
    private final int cut;
    private final int minGrade;
    private final boolean skipMissing;

    RankingScorer(Measure measure, int cut, int minGrade, boolean skipMissing) {
        this.measure = measure;
        this.cut = cut;
        this.minGrade = minGrade;
        this.skipMissing = skipMissing;
    }

    @Override
    public Layout layout() {
        return LAYOUT;
    }

    @Override
    public void measure(Batch rows, Stats out) {
        JudgedRanking[] rankings = rows.derive(JUDGED);
        for (int i = 0; i < rankings.length; i++) {
            JudgedRanking ranking = rankings[i];
            if (ranking.allGradesAscending.length == 0) {
                out.noGold(i, "unjudged-query", "A query has no judgments, so it was left out of the mean.");
            } else if (ranking.length == 0 && skipMissing) {
                out.undefined(
                        i, "missing-query-skipped", "A judged query has no results, and was left out (missing=skip).");
            } else if (ranking.length == 0) {
                out.warn(
                        i,
                        "missing-query",
                        "A judged query has no results, and scored 0. To leave it out, use missing=skip.");
            } else {
                out.set(i, 0, measure.of(ranking, cut, minGrade));
            }
            if (ranking.hasRepeats) {
                out.warn(
                        i,
                        "repeated-result",
                        "A ranking lists a result twice. The repeat keeps its place and earns nothing.");
            }
        }
    }

    @Override
    public void score(Totals totals, Scores out) {
        out.score(totals.get(0) / totals.rows());
        if (totals.get(0) == 0 && totals.rows() > 0) {
            out.warn(
                    "no-relevant-result",
                    Message.of(
                            "Every query scored 0 on " + measure.name().toLowerCase(Locale.ROOT)
                                    + (cut == Measure.NO_CUT ? "" : "@" + cut)
                                    + ". Results are matched with \"relevant\" or, if a row lacks that, with its references."
                                    + " If the results are documents, name the column of the right ones with ",
                            Message.setting("column", "relevant", "NAME"),
                            ", and check that both use the same ids."));
        }
    }

    @Override
    public void explain(Batch row, Explanation out) {
        Query query = new Query(row.row(0));
        JudgedRanking judged = query.judge();
        List<String> ids = query.ranking();
        List<List<Object>> table = new ArrayList<>();
        int firstHit = 0;
        for (int rank = 1; rank <= Math.min(cut, ids.size()); rank++) {
            int place = Arrays.binarySearch(judged.ranks, rank);
            boolean hit = place >= 0 && judged.grades[place] >= minGrade;
            if (hit || rank <= RESULTS_EXPLAINED) {
                table.add(List.of(rank, ids.get(rank - 1), place >= 0 ? judged.grades[place] : "", hit ? "hit" : ""));
            }
            firstHit = hit && firstHit == 0 ? rank : firstHit;
        }
        out.table("Results", List.of("rank", "result", "grade", ""), table);
        out.note(firstHit == 0 ? "No relevant result was found." : "The first hit is at rank " + firstHit + ".");
        if (measure == Measure.NDCG) {
            out.note(String.format(
                    Locale.ROOT,
                    "The gain is %.4f, of an ideal %.4f.",
                    Measure.gain(judged, cut),
                    Measure.idealGain(judged, cut)));
        } else if (measure == Measure.MAP || measure == Measure.RECALL) {
            out.note("Relevant items in all: " + judged.relevant(minGrade) + ".");
        }
    }

    private static JudgedRanking[] judge(Batch rows) {
        JudgedRanking[] rankings = new JudgedRanking[rows.size()];
        for (int i = 0; i < rankings.length; i++) {
            rankings[i] = new Query(rows.row(i)).judge();
        }
        return rankings;
    }
}

package dev.assay.metrics.ranking;

/** The formula of each ranking metric. */
enum Measure {
    MRR("Mean reciprocal rank of the first relevant result"),
    MAP("Mean average precision"),
    NDCG("Normalised discounted cumulative gain, with grades as gains"),
    PRECISION("Share of the results that are relevant"),
    RECALL("Share of the relevant items that were found"),
    SUCCESS("Share of queries with a relevant result");

    static final int NO_CUT = Integer.MAX_VALUE;

    private static final double LN_2 = StrictMath.log(2);

    final String summary;

    Measure(String summary) {
        this.summary = summary;
    }

    double of(JudgedRanking ranking, int cut, int minGrade) {
        int found = 0;
        int firstRank = 0;
        double precisions = 0;
        for (int i = 0; i < ranking.ranks.length && ranking.ranks[i] <= cut; i++) {
            if (ranking.grades[i] >= minGrade) {
                firstRank = found++ == 0 ? ranking.ranks[i] : firstRank;
                precisions += (double) found / ranking.ranks[i];
            }
        }
        return switch (this) {
            case MRR -> ratio(1, firstRank);
            case MAP -> ratio(precisions, ranking.relevant(minGrade));
            case NDCG -> ratio(gain(ranking, cut), idealGain(ranking, cut));
            case PRECISION -> ratio(found, cut == NO_CUT ? ranking.length : cut);
            case RECALL -> ratio(found, ranking.relevant(minGrade));
            case SUCCESS -> Math.min(1, found);
        };
    }

    static double gain(JudgedRanking ranking, int cut) {
        double gain = 0;
        for (int i = 0; i < ranking.ranks.length && ranking.ranks[i] <= cut; i++) {
            gain += discounted(ranking.grades[i], ranking.ranks[i]);
        }
        return gain;
    }

    static double idealGain(JudgedRanking ranking, int cut) {
        int[] grades = ranking.allGradesAscending;
        double gain = 0;
        for (int rank = 1; rank <= Math.min(cut, grades.length); rank++) {
            gain += discounted(grades[grades.length - rank], rank);
        }
        return gain;
    }

    private static double discounted(int grade, int rank) {
        return grade > 0 ? grade / (StrictMath.log(rank + 1.0) / LN_2) : 0;
    }

    private static double ratio(double part, double whole) {
        return whole == 0 ? 0 : part / whole;
    }
}

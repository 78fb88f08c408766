package dev.assay.metrics.ranking;

/** All that the metrics need of a query: where its judged results stand, and what grades there are. */
final class JudgedRanking {
    /** The ranks of the judged results, ascending and counting from 1. */
    final int[] ranks;

    /** The grade of the result at each of those ranks. */
    final int[] grades;

    final int[] allGradesAscending;
    final int length;
    final boolean hasRepeats;

    JudgedRanking(int[] ranks, int[] grades, int[] allGradesAscending, int length, boolean hasRepeats) {
        this.ranks = ranks;
        this.grades = grades;
        this.allGradesAscending = allGradesAscending;
        this.length = length;
        this.hasRepeats = hasRepeats;
    }

    int relevant(int minGrade) {
        int relevant = 0;
        for (int grade : allGradesAscending) {
            relevant += grade >= minGrade ? 1 : 0;
        }
        return relevant;
    }
}

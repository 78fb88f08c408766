package dev.assay.internal.agree;

import dev.assay.internal.spec.OpenMetric;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.stat.correlation.PearsonsCorrelation;
import org.hipparchus.stat.ranking.NaturalRanking;

/** Some rows' labels or scores, with their ranks. More is better. */
final class Column {
    /** About how many additions a correlation is worth, for each row. */
    static final long WORK_PER_ROW = 50;

    final double[] values;

    /** They count from 1, and ties share the mean of theirs. */
    final double[] ranks;

    Column(double[] values) {
        this.values = values;
        this.ranks = values.length == 0 ? values : new NaturalRanking().rank(values);
    }

    static Column ofLabels(List<RatedRow> rows) {
        return new Column(rows.stream().mapToDouble(RatedRow::label).toArray());
    }

    static Column ofScores(List<RatedRow> rows, int index, OpenMetric metric) {
        return new Column(rows.stream()
                .mapToDouble(row -> merit(row.scores()[index], metric))
                .toArray());
    }

    /** Turns a score round if lower is better. It is never -0.0, which a sort would tell from 0.0. */
    static double merit(double score, OpenMetric metric) {
        return (metric.descriptor().higherIsBetter() ? score : -score) + 0.0;
    }

    /** Returns Pearson's correlation, which is NaN if either side is constant. */
    static double correlation(double[] one, double[] other) {
        return isConstant(one) || isConstant(other) ? Double.NaN : new PearsonsCorrelation().correlation(one, other);
    }

    static boolean isConstant(double[] figures) {
        return Arrays.stream(figures).allMatch(figure -> figure == figures[0]);
    }

    boolean holdsOnly(double one, double other) {
        return Arrays.stream(values).allMatch(value -> value == one || value == other);
    }

    double[] valuesOf(int[] rows) {
        double[] picked = new double[rows.length];
        Arrays.setAll(picked, i -> values[rows[i]]);
        return picked;
    }

    /** Numbers the different values from 1 up, and returns each row's number. */
    int[] levels() {
        double[] different = Arrays.stream(ranks).distinct().sorted().toArray();
        return Arrays.stream(ranks)
                .mapToInt(rank -> Arrays.binarySearch(different, rank) + 1)
                .toArray();
    }

    /** Ranks some of the rows, which may repeat, among themselves. It counts instead of sorting for each resample. */
    double[] ranksAmong(int[] rows) {
        // Ties have the same whole part of their rank, and no other row has it.
        int[] upTo = new int[values.length + 1];
        for (int row : rows) {
            upTo[(int) ranks[row]]++;
        }
        for (int rank = 1; rank < upTo.length; rank++) {
            upTo[rank] += upTo[rank - 1];
        }
        double[] among = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            int rank = (int) ranks[rows[i]];
            among[i] = (upTo[rank - 1] + 1 + upTo[rank]) / 2.0;
        }
        return among;
    }
}

package dev.assay.metrics.bertscore;

import dev.assay.api.Cancellation;
import java.util.Arrays;

/** The assignment problem, by shortest augmenting paths with potentials (the Hungarian method), in cubic time. */
final class Assignment {
    private final double[] gains;
    private final int columns;
    private final double[] rowPotential;
    private final double[] columnPotential;
    private final int[] rowOfColumn;

    private Assignment(double[] gains, int rows, int columns) {
        this.gains = gains;
        this.columns = columns;
        rowPotential = new double[rows];
        columnPotential = new double[columns];
        rowOfColumn = new int[columns];
        Arrays.fill(rowOfColumn, -1);
    }

    /**
     * Gives each row a column of its own so that the summed gain is largest. There must be no more rows than columns.
     *
     * @return each column's row, or -1
     */
    static int[] maximize(double[] gains, int rows, int columns) {
        Assignment assignment = new Assignment(gains, rows, columns);
        for (int row = 0; row < rows; row++) {
            Cancellation.check();
            assignment.place(row);
        }
        return assignment.rowOfColumn;
    }

    /** Runs Dijkstra's search from a new row to the nearest free column, then shifts the rows along that path. */
    private void place(int newRow) {
        double[] distance = new double[columns];
        Arrays.fill(distance, Double.POSITIVE_INFINITY);
        int[] cameFrom = new int[columns];
        boolean[] settled = new boolean[columns];
        int column = -1;
        double reached = 0;
        for (int row = newRow; row >= 0; row = rowOfColumn[column]) {
            int nearest = -1;
            for (int j = 0; j < columns; j++) {
                if (!settled[j]) {
                    double through = reached - gains[row * columns + j] - rowPotential[row] - columnPotential[j];
                    if (through < distance[j]) {
                        distance[j] = through;
                        cameFrom[j] = column;
                    }
                    if (nearest < 0 || distance[j] < distance[nearest]) {
                        nearest = j;
                    }
                }
            }
            column = nearest;
            reached = distance[column];
            settled[column] = true;
        }
        rowPotential[newRow] += reached;
        for (int j = 0; j < columns; j++) {
            if (settled[j] && j != column) {
                rowPotential[rowOfColumn[j]] += reached - distance[j];
                columnPotential[j] -= reached - distance[j];
            }
        }
        for (; column >= 0; column = cameFrom[column]) {
            rowOfColumn[column] = cameFrom[column] < 0 ? newRow : rowOfColumn[cameFrom[column]];
        }
    }
}

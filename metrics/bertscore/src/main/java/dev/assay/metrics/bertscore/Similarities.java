package dev.assay.metrics.bertscore;

import dev.assay.api.Cancellation;

/** The cosine of every prediction token (a row) with every reference token (a column). */
final class Similarities {
    private static final int ROWS_BETWEEN_LOOKS = 64;

    final int rows;
    final int columns;
    private final float[] cosines;

    Similarities(int rows, int columns, float[] cosines) {
        this.rows = rows;
        this.columns = columns;
        this.cosines = cosines;
    }

    /** Scales each of a text's vectors to length 1. */
    static void normalize(float[] vectors, int width) {
        for (int start = 0; start < vectors.length; start += width) {
            double squares = 0;
            for (int i = start; i < start + width; i++) {
                squares += vectors[i] * vectors[i];
            }
            float scale = squares == 0 ? 0 : (float) (1 / Math.sqrt(squares));
            for (int i = start; i < start + width; i++) {
                vectors[i] *= scale;
            }
        }
    }

    /** Takes two texts' unit vectors, one after another. */
    static Similarities between(float[] prediction, float[] reference, int width) {
        int rows = prediction.length / width;
        int columns = reference.length / width;
        float[] cosines = new float[rows * columns];
        // Four products at a time share their loads and hide the latency of addition. An odd last row or column is
        // simply worked out twice.
        for (int i = 0; i < rows; i += 2) {
            if (i % ROWS_BETWEEN_LOOKS == 0) {
                Cancellation.check();
            }
            int nextRow = Math.min(i + 1, rows - 1);
            for (int j = 0; j < columns; j += 2) {
                int nextColumn = Math.min(j + 1, columns - 1);
                float topLeft = 0;
                float topRight = 0;
                float bottomLeft = 0;
                float bottomRight = 0;
                for (int k = 0; k < width; k++) {
                    float top = prediction[i * width + k];
                    float bottom = prediction[nextRow * width + k];
                    float left = reference[j * width + k];
                    float right = reference[nextColumn * width + k];
                    topLeft += top * left;
                    topRight += top * right;
                    bottomLeft += bottom * left;
                    bottomRight += bottom * right;
                }
                cosines[i * columns + j] = topLeft;
                cosines[i * columns + nextColumn] = topRight;
                cosines[nextRow * columns + j] = bottomLeft;
                cosines[nextRow * columns + nextColumn] = bottomRight;
            }
        }
        return new Similarities(rows, columns, cosines);
    }

    /** Rounding can take a vector's cosine with itself just past 1. */
    double get(int row, int column) {
        return Math.min(1, cosines[row * columns + column]);
    }
}

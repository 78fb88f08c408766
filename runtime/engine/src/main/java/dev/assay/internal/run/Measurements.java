package dev.assay.internal.run;

import dev.assay.api.Batch;
import dev.assay.api.Scorer;
import dev.assay.api.Stats;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.sums.Warnings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** The statistics and warnings of some rows, as the metrics write them. */
final class Measurements implements Stats {
    private record Note(int row, String code, String message) {}

    final double[] statistics;

    private final Vector vector;
    private final int rows;
    private final List<Note> notes = new ArrayList<>();
    private final BitSet undefined = new BitSet();

    // The metric at work, and which of the rows it was given: the first, and every so many after it.
    private int offset;
    private int width;
    private int first;
    private int step;

    /** {@code rows} counts each system's version of a row. */
    Measurements(Vector vector, int rows) {
        this.vector = vector;
        this.rows = rows;
        this.statistics = new double[rows * vector.systemWidth()];
    }

    void measure(int metric, Scorer scorer, Batch batch, int first, int step) {
        this.offset = vector.offset(0, metric);
        this.width = vector.metrics().get(metric).width();
        this.first = first;
        this.step = step;
        scorer.measure(batch, this);
    }

    /** Ends a metric's turn. A row that is undefined for one system is so for all, or it could not be paired. */
    void finish(int systems) {
        for (int row = 0; row < rows; row++) {
            statistics[row * vector.systemWidth() + offset + width] = 1;
        }
        for (int row = undefined.nextSetBit(0); row >= 0; row = undefined.nextSetBit(row + 1)) {
            for (int version = row - row % systems, end = version + systems; version < end; version++) {
                int start = version * vector.systemWidth() + offset;
                Arrays.fill(statistics, start, start + width + 1, 0);
            }
        }
        undefined.clear();
    }

    void addWarnings(List<BoundRow> measured, Warnings out) {
        if (!notes.isEmpty()) {
            notes.sort(Comparator.comparingInt(Note::row));
        }
        for (Note note : notes) {
            out.add(note.code(), note.message(), measured.get(note.row()).number());
        }
    }

    @Override
    public void set(int row, int statistic, double value) {
        if (Double.isNaN(value)) {
            throw new ArithmeticException(
                    "statistic " + statistic + " is NaN; a row without a score must be declared undefined");
        }
        statistics[index(row) * vector.systemWidth() + offset + Objects.checkIndex(statistic, width)] = value;
    }

    @Override
    public void warn(int row, String code, String message) {
        notes.add(new Note(index(row), code, message));
    }

    @Override
    public void undefined(int row, String code, String message) {
        warn(row, code, message);
        undefined.set(index(row));
    }

    private int index(int row) {
        return Objects.checkIndex(first + row * step, rows);
    }
}

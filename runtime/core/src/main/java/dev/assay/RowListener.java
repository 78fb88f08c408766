package dev.assay;

import java.io.OutputStream;

/** Receives each row's scores, in input order and one at a time, though not always on the caller's thread. */
@FunctionalInterface
public interface RowListener {
    /** Takes one row. Throwing stops the run. */
    void accept(RowScores row);

    /** Returns a listener that writes a line for each row, as {@link Format#JSON} or {@link Format#CSV}. It leaves the stream open. */
    static RowListener writing(OutputStream out, Format format) {
        return new RowWriter(out, format);
    }
}

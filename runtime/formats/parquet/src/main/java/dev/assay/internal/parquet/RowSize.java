package dev.assay.internal.parquet;

import dev.assay.InputException;
import dev.assay.spi.format.support.Limits;

/** Holds the row that is being put together to the limits, since a few bytes of Parquet can repeat a value at will. */
final class RowSize {
    private final String file;
    private long row;
    private long bytes;
    private long values;

    RowSize(String file) {
        this.file = file;
    }

    void start(long number) {
        row = number;
        bytes = 0;
        values = 0;
    }

    void add(int length) {
        bytes += length;
        if (bytes > Limits.ROW_BYTES) {
            throw Limits.rowTooLong(file + ", row " + row);
        }
        if (++values > Limits.ROW_VALUES) {
            throw new InputException(file + ", row " + row + ": " + Limits.TOO_MANY_VALUES);
        }
    }

    long bytes() {
        return bytes;
    }

    long values() {
        return values;
    }
}

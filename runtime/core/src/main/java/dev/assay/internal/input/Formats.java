package dev.assay.internal.input;

import dev.assay.InputException;
import dev.assay.spi.format.ByteSource;
import dev.assay.spi.format.FileFormat;
import dev.assay.spi.format.ReadOptions;
import dev.assay.spi.format.RowReader;
import dev.assay.spi.format.RunFormat;
import java.io.IOException;
import java.util.ServiceLoader;

/** The installed formats. Each is loaded only if no earlier one has claimed a file. */
public final class Formats {
    private Formats() {}

    public static FileFormat of(ByteSource file) throws IOException {
        for (FileFormat format : ServiceLoader.load(FileFormat.class, FileFormat.class.getClassLoader())) {
            if (format.recognises(file)) {
                return format;
            }
        }
        throw missing(file.name());
    }

    static RowReader open(ByteSource file, ReadOptions options) throws IOException {
        return of(file).open(file, options);
    }

    static RunFormat forRuns(String run) {
        return ServiceLoader.load(RunFormat.class, RunFormat.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> missing(run));
    }

    private static InputException missing(String file) {
        return new InputException(file + " has a format whose reader is not on the class path. Depend on"
                + " dev.assay:assay-engine with its assay-formats, assay-parquet and assay-xlsx.");
    }
}

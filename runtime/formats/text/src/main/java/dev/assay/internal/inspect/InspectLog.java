package dev.assay.internal.inspect;

import dev.assay.spi.format.ByteSource;
import dev.assay.spi.format.FileFormat;
import dev.assay.spi.format.ReadOptions;
import dev.assay.spi.format.RowReader;
import dev.assay.spi.format.support.ZipKind;
import java.io.IOException;

/** Inspect's {@code .eval} logs: a zip with a JSON entry for each sample and epoch. */
public final class InspectLog implements FileFormat {
    @Override
    public boolean recognises(ByteSource file) throws IOException {
        return ZipKind.of(file) == ZipKind.INSPECT_LOG;
    }

    @Override
    public RowReader open(ByteSource file, ReadOptions options) throws IOException {
        LogArchive archive = new LogArchive(file.name(), file.file());
        try {
            return new SampleRows(archive);
        } catch (RuntimeException e) {
            try (archive) {
                throw e;
            }
        }
    }
}

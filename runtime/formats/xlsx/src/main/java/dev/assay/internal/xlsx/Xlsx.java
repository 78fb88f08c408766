package dev.assay.internal.xlsx;

import dev.assay.spi.format.ByteSource;
import dev.assay.spi.format.FileFormat;
import dev.assay.spi.format.ReadOptions;
import dev.assay.spi.format.RowReader;
import dev.assay.spi.format.support.RecordReader;
import dev.assay.spi.format.support.ZipKind;
import java.io.IOException;

/** Excel's workbooks. */
public final class Xlsx implements FileFormat {

    @Override
    public boolean recognises(ByteSource file) throws IOException {
        return ZipKind.of(file) == ZipKind.OTHER;
    }

    @Override
    public RowReader open(ByteSource file, ReadOptions options) throws IOException {
        return new RecordReader(Workbook.open(file.name(), file.file(), options.sheet(), options.known()));
    }
}

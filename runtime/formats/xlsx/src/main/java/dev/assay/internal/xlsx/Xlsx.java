package dev.assay.internal.xlsx;

import dev.assay.spi.format.ByteSource;
import dev.assay.spi.format.FileFormat;
import dev.assay.spi.format.ReadOptions;
import dev.assay.spi.format.RowReader;
import dev.assay.spi.format.support.RecordReader;
import java.io.IOException;
import java.util.Arrays;

/** Excel's workbooks. */
public final class Xlsx implements FileFormat {
    private static final byte[] START = {'P', 'K', 3, 4};

    @Override
    public boolean recognises(ByteSource file) throws IOException {
        byte[] head = file.head();
        return Arrays.equals(head, 0, Math.min(head.length, START.length), START, 0, START.length);
    }

    @Override
    public RowReader open(ByteSource file, ReadOptions options) throws IOException {
        return new RecordReader(Workbook.open(file.name(), file.file(), options.sheet(), options.known()));
    }
}

package dev.assay.internal.parquet;

import dev.assay.spi.format.ByteSource;
import dev.assay.spi.format.FileFormat;
import dev.assay.spi.format.RangedSource;
import dev.assay.spi.format.ReadOptions;
import dev.assay.spi.format.RowReader;
import dev.assay.spi.format.support.RecordReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Apache Parquet. */
public final class Parquet implements FileFormat {
    private static final byte[] START = {'P', 'A', 'R', '1', 0x15};

    @Override
    public boolean recognises(ByteSource file) throws IOException {
        byte[] head = file.head();
        return Arrays.equals(head, 0, Math.min(head.length, START.length), START, 0, START.length);
    }

    @Override
    public RowReader open(ByteSource file, ReadOptions options) throws IOException {
        return new RecordReader(ParquetFile.open(file.name(), file.file()));
    }

    @Override
    public List<RangedSource.Piece> split(RangedSource file, long bytes) {
        try {
            return RowGroups.split(file, bytes);
        } catch (IOException | RuntimeException | StackOverflowError e) {
            // Reading the whole file meets the same fault, and names it.
            return List.of();
        }
    }
}

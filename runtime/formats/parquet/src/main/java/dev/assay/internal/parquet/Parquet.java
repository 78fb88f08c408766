package dev.assay.internal.parquet;

import dev.assay.internal.records.BinaryFormat;
import dev.assay.internal.records.Records;
import dev.assay.internal.rows.RangedSource;
import dev.assay.internal.rows.ReadOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** Apache Parquet. */
public final class Parquet implements BinaryFormat {
    private static final byte[] START = {'P', 'A', 'R', '1', 0x15};

    @Override
    public boolean recognises(byte[] head) {
        return Arrays.equals(head, 0, Math.min(head.length, START.length), START, 0, START.length);
    }

    @Override
    public Records open(String name, Path file, ReadOptions options, Predicate<String> known) throws IOException {
        return ParquetFile.open(name, file);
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

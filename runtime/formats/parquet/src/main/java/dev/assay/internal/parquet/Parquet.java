package dev.assay.internal.parquet;

import dev.assay.internal.records.BinaryFormat;
import dev.assay.internal.records.Records;
import dev.assay.internal.rows.ReadOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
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
}

package dev.assay.internal.xlsx;

import dev.assay.internal.records.BinaryFormat;
import dev.assay.internal.records.Records;
import dev.assay.internal.rows.ReadOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Predicate;

/** Excel's workbooks. */
public final class Xlsx implements BinaryFormat {
    private static final byte[] START = {'P', 'K', 3, 4};

    @Override
    public boolean recognises(byte[] head) {
        return Arrays.equals(head, 0, Math.min(head.length, START.length), START, 0, START.length);
    }

    @Override
    public Records open(String name, Path file, ReadOptions options, Predicate<String> known) throws IOException {
        return Workbook.open(name, file, options.sheet(), known);
    }
}

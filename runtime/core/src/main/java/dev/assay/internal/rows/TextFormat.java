package dev.assay.internal.rows;

import org.jspecify.annotations.Nullable;

/** The values of {@code --input-format}. */
public enum TextFormat {
    JSONL,
    JSON,
    CSV,
    TSV,
    TSV_RAW,
    TEXT,
    DOCUMENT,
    KALDI,
    TRN;

    /** Returns the format that a file name's extension promises, if any. */
    public static @Nullable TextFormat ofExtension(String extension) {
        return switch (extension) {
            case "jsonl", "ndjson" -> JSONL;
            case "json" -> JSON;
            case "csv" -> CSV;
            case "tsv" -> TSV;
            case "trn" -> TRN;
            default -> null;
        };
    }

    /** Returns whether a file names its own columns. */
    public boolean hasColumns() {
        return compareTo(TEXT) < 0;
    }
}

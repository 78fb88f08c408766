package dev.assay.internal.textfile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.InputException;
import org.jspecify.annotations.Nullable;

/** Binary formats, by their first bytes. Those that are not read have a remedy. */
public enum FileSignature {
    GZIP("\037\213", "a gzip file", "Unpack it first."),
    ZIP("PK\3\4", "a workbook or a zip archive", "Give a workbook as the file of rows; unpack an archive first."),
    PARQUET("PAR1\25", "a Parquet file", "Give it as the file of rows."),
    SEALED_PARQUET("PARE\25", "an encrypted Parquet file", "Save it without encryption."),
    OLD_OFFICE("\320\317\21\340", "an .xls workbook, or one with a password", "Save it as .xlsx without a password."),
    ZSTD("\50\265\57\375", "compressed with zstd", "Unpack it first."),
    XZ("\3757zXZ\0", "compressed with xz", "Unpack it, or use gzip or zstd."),
    BZIP2("BZh91AY&SY", "compressed with bzip2", "Unpack it, or use gzip or zstd."),
    ARROW("ARROW1\0", "an Arrow or Feather file", "Save it as Parquet."),
    ARROW_STREAM("\377\377\377\377", "an Arrow file", "Save it as Parquet."),
    PICKLE("\200\4\225", "a Python pickle", "Save it as Parquet or JSON Lines."),
    PICKLE_5("\200\5\225", "a Python pickle", "Save it as Parquet or JSON Lines."),
    SQLITE("SQLite format 3", "an SQLite database", "Export the table as CSV."),
    NUMPY("\223NUMPY", "a NumPy array", "Save it as Parquet or JSON Lines."),
    AVRO("Obj\1", "an Avro file", "Save it as Parquet or JSON Lines."),
    PDF("%PDF-1.", "a PDF", "Export the rows as CSV or JSON Lines.");

    private final String start;
    private final String kind;
    private final String remedy;

    FileSignature(String start, String kind, String remedy) {
        this.start = start;
        this.kind = kind;
        this.remedy = remedy;
    }

    static @Nullable FileSignature of(byte[] head) {
        String first = new String(head, 0, Math.min(16, head.length), ISO_8859_1);
        for (FileSignature magic : values()) {
            if (first.startsWith(magic.start)) {
                return magic;
            }
        }
        return null;
    }

    /** Returns whether a file is left to the text format: to read, or to refuse by name. */
    public static boolean isForText(byte[] head) {
        FileSignature signature = of(head);
        return signature != ZIP && signature != PARQUET;
    }

    InputException refusal(String name, Compression around) {
        return new InputException(name + " is " + kind
                + (around == Compression.NONE ? ", not text. " + remedy : ", inside " + around + ". Unpack it first."));
    }
}

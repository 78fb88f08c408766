package dev.assay.spi.format.support;

import dev.assay.Request.InputFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a file's name says. */
public final class FileNames {
    private FileNames() {}

    /** Returns the extension in lower case, past that of any compression. */
    public static String extension(String name) {
        String lower = unpacked(name).toLowerCase(Locale.ROOT);
        int dot = lower.lastIndexOf('.');
        return dot <= lower.lastIndexOf('/') ? "" : lower.substring(dot + 1);
    }

    /** Returns a name without the extension of any compression. */
    public static String unpacked(String name) {
        int dot = name.lastIndexOf('.');
        String last = name.substring(dot + 1).toLowerCase(Locale.ROOT);
        return dot >= 0 && (last.equals("gz") || last.equals("zst") || last.equals("zstd"))
                ? unpacked(name.substring(0, dot))
                : name;
    }

    /** Returns the name without its folders and extension. */
    public static String stem(String path) {
        String file = unpacked(path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1));
        int dot = file.lastIndexOf('.');
        return dot > 0 ? file.substring(0, dot) : file;
    }

    /** Returns the format of text that the extension promises, if any. */
    public static @Nullable InputFormat format(String name) {
        return switch (extension(name)) {
            case "jsonl", "ndjson" -> InputFormat.JSONL;
            case "json" -> InputFormat.JSON;
            case "csv" -> InputFormat.CSV;
            case "tsv" -> InputFormat.TSV;
            case "trn" -> InputFormat.TRN;
            default -> null;
        };
    }

    /** Returns whether a file of this format names its own columns. */
    public static boolean hasColumns(@Nullable InputFormat format) {
        return format != null && format.compareTo(InputFormat.TEXT) < 0;
    }
}

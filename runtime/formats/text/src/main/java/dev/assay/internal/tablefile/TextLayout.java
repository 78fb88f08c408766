package dev.assay.internal.tablefile;

import dev.assay.Request.InputFormat;
import dev.assay.internal.textfile.TextFile;
import org.jspecify.annotations.Nullable;

/** The forms of text that hold rows. Content decides where it can, and the name elsewhere. */
enum TextLayout {
    JSON_LINES,
    /** An array, one object that holds the rows, or objects that span lines. */
    JSON,
    DELIMITED;

    static TextLayout of(TextFile text, @Nullable InputFormat named) {
        if (named != null) {
            return named == InputFormat.JSONL ? JSON_LINES : named == InputFormat.JSON ? JSON : DELIMITED;
        }
        String extension = text.extension();
        boolean lines = extension.equals("jsonl") || extension.equals("ndjson");
        String start = text.start();
        int first = skipSpace(start, 0);
        if (first == start.length()) {
            return JSON_LINES;
        }
        int second = skipSpace(start, first + 1);
        if (start.startsWith("[", first) && (start.startsWith("{", second) || start.startsWith("]", second))) {
            return JSON;
        }
        if (start.startsWith("{", first)) {
            int end = start.indexOf('\n', first);
            String line = start.substring(first, end < 0 ? start.length() : end).strip();
            if (line.length() == 1 || line.endsWith("[")) {
                return lines && start.startsWith("{", end + 1) ? JSON_LINES : JSON;
            }
            boolean more = end >= 0 && skipSpace(start, end) < start.length();
            boolean anotherRow = line.endsWith("}") || (start.startsWith("{", end + 1) && !line.endsWith(","));
            return lines || (more && anotherRow) ? JSON_LINES : JSON;
        }
        if (extension.equals("csv") || extension.equals("tsv")) {
            return DELIMITED;
        }
        if (lines || start.contains("\n{\"")) {
            return JSON_LINES;
        }
        return extension.equals("json") ? JSON : DELIMITED;
    }

    private static int skipSpace(String text, int from) {
        int i = from;
        while (i < text.length() && text.charAt(i) <= ' ') {
            i++;
        }
        return i;
    }
}

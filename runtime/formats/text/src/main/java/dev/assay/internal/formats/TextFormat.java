package dev.assay.internal.formats;

import dev.assay.internal.fields.ColumnNames;
import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;

/** The forms of text that hold rows. Content decides where it can, and the name elsewhere. */
enum TextFormat {
    JSON_LINES,
    /** An array, one object that holds the rows, or objects that span lines. */
    JSON,
    DELIMITED;

    private static final List<String> EXTENSIONS = List.of("jsonl", "ndjson", "json", "csv", "tsv");

    static TextFormat of(Text text) {
        String extension = extension(text.name());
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

    /** Returns whether a file's name, or the names of fields in its first line, say that it has columns. */
    static boolean suggestsColumns(Text text) {
        int end = text.start().indexOf('\n');
        String first = end < 0 ? text.start() : text.start().substring(0, end);
        int known = 0;
        for (StringTokenizer names = new StringTokenizer(first, ",;\t\""); names.hasMoreTokens(); ) {
            known += ColumnNames.isKnown(names.nextToken()) ? 1 : 0;
        }
        return known >= (first.startsWith("{") ? 1 : 2) || EXTENSIONS.contains(extension(text.name()));
    }

    /** Returns a name's extension in lower case, past any {@code .gz}. */
    static String extension(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        String plain = lower.endsWith(".gz") ? lower.substring(0, lower.length() - 3) : lower;
        return plain.lastIndexOf('.') < 0 ? "" : plain.substring(plain.lastIndexOf('.') + 1);
    }

    private static int skipSpace(String text, int from) {
        int i = from;
        while (i < text.length() && text.charAt(i) <= ' ') {
            i++;
        }
        return i;
    }
}

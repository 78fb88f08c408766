package dev.assay.internal.plaintext;

import dev.assay.internal.fields.ColumnNames;
import dev.assay.internal.rows.TextFormat;
import dev.assay.internal.textfile.TextFile;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;

/** Signs that the lines of a text file are more than texts. They only warn, as a model may write anything. */
public final class TextDoubts {
    private static final int LINES_LOOKED_AT = 20;

    private TextDoubts() {}

    /** Returns a message for each warning's code. */
    public static Map<String, String> about(List<TextFile> texts) {
        Map<String, String> doubts = new LinkedHashMap<>();
        boolean kaldi = !texts.isEmpty();
        boolean trn = kaldi;
        for (TextFile text : texts) {
            if (suggestsColumns(text)) {
                doubts.putIfAbsent(
                        "rows-read-as-text",
                        text.name()
                                + " looks like a file of rows, but each of its lines was taken as one text. To score"
                                + " a column, name it with --column FIELD=NAME; for the lines, pass --input-format text.");
            }
            kaldi = kaldi && hasIds(text, true);
            trn = trn && hasIds(text, false);
        }
        if (kaldi || trn) {
            doubts.put(
                    "ids-read-as-words",
                    "The lines "
                            + (kaldi ? "start with an id, as Kaldi's do" : "end in an id, as those of a trn file do")
                            + ", and it was taken as a word. To pair them by it, pass --input-format "
                            + (kaldi ? "kaldi" : "trn") + "; if it is a word, --input-format text.");
        }
        return doubts;
    }

    /** Returns the doubts as sentences to follow an error, of which they may be the cause. */
    public static String asHints(Map<String, String> doubts) {
        return doubts.isEmpty() ? "" : " " + String.join(" ", doubts.values());
    }

    /** Returns whether a file's name, or the names of fields in its first line, say that it has columns. */
    public static boolean suggestsColumns(TextFile text) {
        TextFormat promised = TextFormat.ofExtension(text.extension());
        return (promised != null && promised.hasColumns()) || namesFields(text);
    }

    public static boolean namesFields(TextFile text) {
        int end = text.start().indexOf('\n');
        String first = end < 0 ? text.start() : text.start().substring(0, end);
        int known = 0;
        for (StringTokenizer names = new StringTokenizer(first, ",;\t\""); names.hasMoreTokens(); ) {
            known += ColumnNames.isKnown(names.nextToken()) ? 1 : 0;
        }
        return known >= (first.startsWith("{") ? 1 : 2);
    }

    /** Whether each of the first lines has a different id: as its first word, or else as its last, in brackets. */
    private static boolean hasIds(TextFile text, boolean first) {
        Set<String> ids = new HashSet<>();
        boolean words = false;
        StringTokenizer lines = new StringTokenizer(text.start(), "\r\n");
        while (ids.size() < LINES_LOOKED_AT && lines.hasMoreTokens()) {
            String line = lines.nextToken().strip().replace('\t', ' ');
            int space = first ? line.indexOf(' ') : line.lastIndexOf(' ');
            String word = space < 0 ? line : first ? line.substring(0, space) : line.substring(space + 1);
            boolean bracketed = word.startsWith("(") && word.endsWith(")");
            if (first == bracketed || !isId(first ? word : word.substring(1, word.length() - 1)) || !ids.add(word)) {
                return false;
            }
            words |= space >= 0;
        }
        return words && ids.size() > 1;
    }

    /** Digits with letters or dashes, or with a leading zero: more than a year or a count. */
    private static boolean isId(String word) {
        int digits = 0;
        int others = 0;
        for (int i = 0; i < word.length(); i++) {
            char c = word.charAt(i);
            if (c > 'z' || !(Character.isLetterOrDigit(c) || (i < word.length() - 1 && "-_./".indexOf(c) >= 0))) {
                return false;
            }
            digits += Character.isDigit(c) ? 1 : 0;
            others += Character.isDigit(c) || c == '.' ? 0 : 1;
        }
        return digits > 0 && (others > 0 || (word.startsWith("0") && digits == word.length() && digits > 1));
    }
}

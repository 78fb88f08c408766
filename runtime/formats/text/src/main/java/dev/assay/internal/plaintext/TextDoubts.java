package dev.assay.internal.plaintext;

import dev.assay.InputException;
import dev.assay.Request.InputFormat;
import dev.assay.api.Message;
import dev.assay.internal.textfile.TextFile;
import dev.assay.spi.format.support.FileNames;
import java.util.HashSet;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.function.Predicate;

/** Signs that the lines of a text file are more than texts. A model may write anything, so the user must settle it. */
public final class TextDoubts {
    private static final int LINES_LOOKED_AT = 20;

    private TextDoubts() {}

    /** Refuses a file whose name, or the names of fields in its first line, say that it has columns. */
    public static void refuseRowsAsText(TextFile text, String field, Predicate<String> known) {
        if (!text.start().isBlank()
                && (FileNames.hasColumns(FileNames.format(text.name())) || namesFields(text, known))) {
            throw new InputException(Message.of(
                    text.name() + " looks like a file of rows, but has no column for the " + field + ". Name one with ",
                    Message.setting("column", field, "NAME"),
                    "; to score each line as one text, pass ",
                    Message.setting("input-format", "text"),
                    "."));
        }
    }

    /** Returns the format with ids that the lines look like, or else TEXT. */
    public static InputFormat resemblance(TextFile text) {
        return hasIds(text, true) ? InputFormat.KALDI : hasIds(text, false) ? InputFormat.TRN : InputFormat.TEXT;
    }

    public static boolean namesFields(TextFile text, Predicate<String> isField) {
        int end = text.start().indexOf('\n');
        String first = end < 0 ? text.start() : text.start().substring(0, end);
        int known = 0;
        for (StringTokenizer names = new StringTokenizer(first, ",;\t\""); names.hasMoreTokens(); ) {
            known += isField.test(names.nextToken()) ? 1 : 0;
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

package dev.assay.internal.trec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.io.NumberInput;
import java.util.Locale;
import java.util.StringTokenizer;

/** The forms of a line of words. In each, the query is the first word. */
enum TrecFormat {
    RUN("run", "query Q0 document rank score tag", 2, 4),
    /** MS MARCO's. */
    RANKS("run", "query document rank", 1, 2),
    QRELS("qrels", "query 0 document grade", 2, 3),
    SHORT_QRELS("qrels", "query document grade", 1, 2);

    static final String SCORES_REMEDY =
            "Three columns are read as query, document and rank; for scores, add the header: query, document, score";

    private static final int EXACT_DIGITS = 15;

    final String noun;
    final String layout;
    final int documentWord;
    final int valueWord;

    TrecFormat(String noun, String layout, int documentWord, int valueWord) {
        this.noun = noun;
        this.layout = layout;
        this.documentWord = documentWord;
        this.valueWord = valueWord;
    }

    /** The first line decides. */
    static TrecFormat of(QueryFile.Kind kind, String start) {
        int words = 0;
        for (StringTokenizer lines = new StringTokenizer(start, "\n"); words == 0 && lines.hasMoreTokens(); ) {
            String line = lines.nextToken().strip();
            words = line.startsWith("#") ? 0 : new StringTokenizer(line).countTokens();
        }
        return kind == QueryFile.Kind.RUN ? (words == 3 ? RANKS : RUN) : words == 3 ? SHORT_QRELS : QRELS;
    }

    /** trec_eval ignores what follows a run's tag. A qrels line with more words is most likely a run's. */
    boolean allows(int words) {
        return this == RUN ? words >= 6 : words == valueWord + 1;
    }

    /** Returns a score or a grade, or NaN if the word is not one. A lower rank is a higher score. */
    double value(byte[] bytes, int start, int end) {
        double value = number(bytes, start, end);
        if (this == RANKS) {
            return value >= 0 && value == (int) value ? -value : Double.NaN;
        }
        return this == RUN || value == (int) value ? value : Double.NaN;
    }

    String badValue() {
        return switch (this) {
            case RUN -> "the score is not a number. A line has the form: " + layout;
            case RANKS -> "the rank is not a whole number. " + SCORES_REMEDY;
            default -> "the grade is not a whole number. A line has the form: " + layout;
        };
    }

    private static double number(byte[] bytes, int start, int end) {
        long digits = 0;
        int count = 0;
        double scale = 0;
        for (int i = bytes[start] == '-' ? start + 1 : start; i < end; i++) {
            if (bytes[i] >= '0' && bytes[i] <= '9' && count++ < EXACT_DIGITS) {
                digits = 10 * digits + bytes[i] - '0';
                scale *= 10;
            } else if (bytes[i] == '.' && scale == 0) {
                scale = 1;
            } else {
                return anyNumber(new String(bytes, start, end - start, ISO_8859_1));
            }
        }
        // Both operands are exact, so the quotient is rounded correctly.
        double value = count == 0 ? Double.NaN : digits / Math.max(1, scale);
        return bytes[start] == '-' ? -value : value;
    }

    static double anyNumber(String word) {
        char last = word.charAt(word.length() - 1);
        if (last > '9') {
            return switch (word.toLowerCase(Locale.ROOT)) {
                case "inf", "+inf", "infinity" -> Double.POSITIVE_INFINITY;
                case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
                default -> Double.NaN;
            };
        }
        try {
            return NumberInput.parseDouble(word, true);
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }
}

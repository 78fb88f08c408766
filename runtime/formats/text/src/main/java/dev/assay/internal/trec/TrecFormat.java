package dev.assay.internal.trec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.io.NumberInput;
import java.util.Locale;

/** The two kinds of TREC line. In both, the query is the first word and the document the third. */
enum TrecFormat {
    RUN("query Q0 document rank score tag", 4),
    QRELS("query 0 document grade", 3);

    static final int DOCUMENT = 2;

    private static final int EXACT_DIGITS = 15;

    final String layout;
    final int valueWord;

    TrecFormat(String layout, int valueWord) {
        this.layout = layout;
        this.valueWord = valueWord;
    }

    /** trec_eval ignores what follows a run's tag. A qrels line with more words is most likely a run's. */
    boolean allows(int words) {
        return this == RUN ? words >= 6 : words == 4;
    }

    /** Returns a score or a grade, or NaN if the word is not one. */
    double value(byte[] bytes, int start, int end) {
        double value = number(bytes, start, end);
        return this == RUN || value == (int) value ? value : Double.NaN;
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

    private static double anyNumber(String word) {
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

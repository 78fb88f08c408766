package dev.assay.internal.trec;

import com.fasterxml.jackson.core.io.NumberInput;
import java.util.Locale;
import java.util.StringTokenizer;

/** The forms of a line of words. In each, the query is the first word. */
enum TrecFormat {
    RUN("run", "query Q0 document rank score tag", 1, 1),
    /** MS MARCO's. */
    RANKS("run", "query document rank", 0, 0),
    QRELS("qrels", "query 0 document grade", 1, 0),
    SHORT_QRELS("qrels", "query document grade", 0, 0);

    static final String SCORES_REMEDY =
            "Three columns are read as query, document and rank; for scores, add the header: query, document, score";

    final String noun;
    final String layout;

    /** How many words are ignored between the query and the document, and between that and its score, rank or grade. */
    final int wordsBeforeDocument;

    final int wordsBeforeValue;

    TrecFormat(String noun, String layout, int wordsBeforeDocument, int wordsBeforeValue) {
        this.noun = noun;
        this.layout = layout;
        this.wordsBeforeDocument = wordsBeforeDocument;
        this.wordsBeforeValue = wordsBeforeValue;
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

    /** Returns a grade, or a rank as a score that is higher for a lower rank. NaN says that the number is neither. */
    double wholeValue(double number) {
        if (number != (int) number || (this == RANKS && number < 0)) {
            return Double.NaN;
        }
        return this == RANKS ? -number : number;
    }

    String badValue() {
        return switch (this) {
            case RUN -> "the score is not a number. A line has the form: " + layout;
            case RANKS -> "the rank is not a whole number. " + SCORES_REMEDY;
            default -> "the grade is not a whole number. A line has the form: " + layout;
        };
    }

    /** Returns NaN if the word is not a number. */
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

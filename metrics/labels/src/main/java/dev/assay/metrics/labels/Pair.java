package dev.assay.metrics.labels;

import dev.assay.api.BadRowException;
import dev.assay.api.Row;
import dev.assay.api.Whitespace;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A row's true and predicted label, which make one cell of the confusion matrix. */
record Pair(String reference, String prediction) {
    private static final int LONGEST_LABEL = 200;

    /** pandas saves the label 1 as 1.0 once its column has a gap. */
    private static final Pattern WHOLE_NUMBER = Pattern.compile("(-?\\d++)\\.0++");

    static Pair of(Row row) {
        String reference = label(row.references().get(0));
        for (int i = 1; i < row.references().size(); i++) {
            if (!label(row.references().get(i)).equals(reference)) {
                throw new BadRowException("the row has several labels. Give it one, or use exact_match, which"
                        + " accepts any of several references.");
            }
        }
        if (reference.length() > LONGEST_LABEL) {
            throw new BadRowException("the reference is longer than a label's limit of " + LONGEST_LABEL
                    + " characters. Use exact_match for such texts.");
        }
        // A longer prediction can be no label, so there is no need to keep it.
        String prediction = label(row.prediction());
        return new Pair(reference, prediction.length() > LONGEST_LABEL ? "" : prediction);
    }

    static Pair ofCategory(String category) {
        int start = category.indexOf(':') + 1;
        int end = start + Integer.parseInt(category, 0, start - 1, 10);
        return new Pair(category.substring(start, end), category.substring(end));
    }

    /** Stored partial results hold this, so its form must never change. */
    String category() {
        return reference.length() + ":" + reference + prediction;
    }

    boolean isRight() {
        return reference.equals(prediction);
    }

    static String label(String text) {
        String bare = Whitespace.strip(text);
        boolean ascii = isAscii(bare);
        // By way of capitals, so that a Greek final sigma, or the German sharp s, equals its other forms.
        String folded = (ascii ? bare : bare.toUpperCase(Locale.ROOT)).toLowerCase(Locale.ROOT);
        if (folded.endsWith("0") && folded.indexOf('.') > 0) {
            Matcher number = WHOLE_NUMBER.matcher(folded);
            folded = number.matches() ? number.group(1) : folded;
        }
        return ascii ? folded : Normalizer.normalize(folded, Normalizer.Form.NFC);
    }

    private static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0x7F) {
                return false;
            }
        }
        return true;
    }
}

package dev.assay.metrics.edit;

import dev.assay.api.Row;
import dev.assay.api.Stats;
import dev.assay.api.Utf8Text;
import dev.assay.api.Whitespace;
import dev.assay.metrics.text.internal.Scripts;

/** Warns where prediction and reference are written by different conventions, so that a right transcript has errors. */
final class UnlikeSides {
    /** Fewer capitals are an abbreviation. */
    private static final int FEWEST_CAPITALS = 6;

    private UnlikeSides() {}

    static void warnOfCapitals(Row row, int index, Stats out) {
        Utf8Text prediction = row.predictionUtf8();
        Utf8Text reference = row.referencesUtf8().get(0);
        if ((isInCapitals(reference) && hasSmallLetter(prediction))
                || (isInCapitals(prediction) && hasSmallLetter(reference))) {
            out.warn(
                    index,
                    "one-side-in-capitals",
                    "One side alone is in capitals, and letter case counts as an error. To ignore case and punctuation, add the option normalize=basic.");
        }
    }

    static void warnOfSpaces(Row row, int index, Stats out) {
        Utf8Text prediction = row.predictionUtf8();
        Utf8Text reference = row.referencesUtf8().get(0);
        if (isSpacedUnlike(reference, prediction) || isSpacedUnlike(prediction, reference)) {
            out.warn(
                    index,
                    "one-side-spaced",
                    "One side alone has spaces between its characters or words, and they count as errors. To ignore them, use cer:spaces=drop.");
        }
    }

    private static boolean isInCapitals(Utf8Text text) {
        return !hasSmallLetter(text)
                && text.toString().chars().filter(Character::isUpperCase).count() >= FEWEST_CAPITALS;
    }

    private static boolean hasSmallLetter(Utf8Text bytes) {
        for (int i = 0; i < bytes.size() && bytes.byteAt(i) >= 0; i++) {
            if (bytes.byteAt(i) >= 'a' && bytes.byteAt(i) <= 'z') {
                return true;
            }
        }
        String text = bytes.toString();
        for (int i = 0; i < text.length(); i++) {
            if (Character.isLowerCase(text.charAt(i))) {
                return true;
            }
        }
        return false;
    }

    /** A space beside a number or a Latin word is usual in these scripts, so only those between their letters count. */
    private static boolean isSpacedUnlike(Utf8Text spaced, Utf8Text other) {
        if (other.indexOf(' ', 0) >= 0 && Scripts.of(other) != Scripts.Spacing.NONE) {
            return false;
        }
        int spaces = innerSpaces(spaced.toString());
        return spaces >= 2
                && 8 * spaces >= spaced.toString().length()
                && other.toString().length() > 1
                && innerSpaces(other.toString()) == 0;
    }

    /** Counts the spaces between two letters of a script that needs none, or between two letters that stand alone. */
    private static int innerSpaces(String text) {
        int spaces = 0;
        for (int i = 1; i + 1 < text.length(); i++) {
            if (Whitespace.isSpace(text.charAt(i))
                    && ((Scripts.isUnspaced(text.charAt(i - 1)) && Scripts.isUnspaced(text.charAt(i + 1)))
                            || (isEdge(text, i - 2) && isEdge(text, i + 2)))) {
                spaces++;
            }
        }
        return spaces;
    }

    private static boolean isEdge(String text, int i) {
        return i < 0 || i == text.length() || text.charAt(i) == ' ';
    }
}

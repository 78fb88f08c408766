package dev.assay.metrics.match;

import dev.assay.api.Row;
import dev.assay.api.Stats;
import dev.assay.metrics.text.internal.TokenizedRow;
import java.util.List;
import java.util.regex.Pattern;

/** Warns where SQuAD's rule deletes what an answer means: the option "A", or a number's sign or point. */
final class SquadLosses {
    /** A sign or a leading point counts only where no word comes before it, as one does in COVID-19 and No.5. */
    private static final Pattern NUMBER =
            Pattern.compile("(?:(?<![\\p{L}\\p{N}.-])(-?)\\p{Sc}?(\\.?))?([0-9]++(?:[.,/-][0-9]++)*+)");

    private static final Pattern THOUSANDS = Pattern.compile(",(?=[0-9]{3}(?![0-9]))");

    private SquadLosses() {}

    static void warnOfEmptyAnswer(Row row, TokenizedRow words, int index, Stats out) {
        for (int r = 0; r < words.references.length; r++) {
            if (words.references[r].ids.length == 0 && misleads(row, words, r)) {
                out.warn(
                        index,
                        "answer-normalised-away",
                        "A reference such as the option \"A\" is only articles and punctuation, which SQuAD's rule deletes, so a blank or \"The\" matches it. Add the option normalize=none.");
                return;
            }
        }
    }

    /** Warns if a row that matches does so only because the marks in its numbers were deleted. */
    static void warnOfDifferentNumbers(Row row, TokenizedRow words, int index, Stats out) {
        if (row.references().contains(row.prediction()) || !hasDigit(row.prediction())) {
            return;
        }
        List<String> predicted = numbers(row.prediction());
        for (int r = 0; r < words.references.length; r++) {
            if (ExactMatchScorer.equalsReference(words, r)
                    && predicted.equals(numbers(row.references().get(r)))) {
                return;
            }
        }
        out.warn(
                index,
                "match-different-numbers",
                "exact_match took different numbers for the same, as SQuAD's rule deletes the marks in -5 and 1.5. Use numeric_match, or exact_match:normalize=none.");
    }

    /**
     * Returns whether a reference that normalises to nothing deserves a warning. A blank one means that there is no
     * answer. One of punctuation alone matters only if a different prediction matches it.
     */
    private static boolean misleads(Row row, TokenizedRow words, int reference) {
        String text = row.references().get(reference);
        return text.chars().anyMatch(Character::isLetter)
                || (words.prediction.ids.length == 0
                        && !text.isBlank()
                        && !text.strip().equals(row.prediction().strip()));
    }

    private static boolean hasDigit(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= '0' && text.charAt(i) <= '9') {
                return true;
            }
        }
        return false;
    }

    private static List<String> numbers(String text) {
        return NUMBER.matcher(text)
                .results()
                .map(number ->
                        (number.group(1) == null ? "" : number.group(1) + number.group(2)) + plain(number.group(3)))
                .toList();
    }

    /** Evens out ways of writing one value: thousands, a decimal comma, and the marks in a date. */
    private static String plain(String digits) {
        String number = THOUSANDS.matcher(digits).replaceAll("").replace(',', '.');
        String[] parts = number.split("[./-]", -1);
        return parts.length > 2 ? String.join(".", parts) : number;
    }
}

package dev.assay.metrics.bleu;

import dev.assay.api.Batch;
import dev.assay.api.Preview;
import dev.assay.api.UsageException;
import dev.assay.api.Utf8Text;
import dev.assay.metrics.text.internal.Letters;
import java.util.List;
import java.util.Map;

/**
 * The tokeniser of a spec that names none. The first rows' references choose it, and any later reference that needs
 * another ends the run. So the order of the rows can decide between a score and a refusal, but never between two scores.
 *
 * @param chosen the tokeniser that this scorer has
 */
record TokenizerByScript(String chosen) implements Preview {
    static final String SPACED = "13a";
    static final String CHINESE = "zh";
    static final String JAPANESE = "ja-mecab";
    static final String THAI = "char";

    /** Japanese has names and headings without kana, but they are shorter than this. */
    private static final int SURELY_CHINESE = 30;

    private static final int QUOTED_CHARACTERS = 20;

    @Override
    public Map<String, String> options(Batch firstRows) {
        String needed = SPACED;
        Utf8Text example = Utf8Text.EMPTY;
        int unspacedLead = 0;
        for (int i = 0; i < firstRows.size(); i++) {
            for (Utf8Text reference : firstRows.row(i).referencesUtf8()) {
                Letters letters = Letters.of(reference);
                String own = neededBy(letters);
                if (!own.equals(SPACED) && (needed.equals(SPACED) || own.equals(JAPANESE))) {
                    needed = own;
                    example = reference;
                }
                if (letters.han() + letters.kana() + letters.thai() >= letters.words()) {
                    unspacedLead++;
                } else if (hasLetter(reference.toString())) {
                    unspacedLead--;
                }
            }
        }
        if (needed.equals(SPACED)) {
            return Map.of();
        } else if (unspacedLead <= 0) {
            throw mixed(example, needed, SPACED);
        }
        return Map.of("tokenize", needed);
    }

    /** Refuses references that need another tokeniser. Those with spaces between their words suit any. */
    void check(List<Utf8Text> references) {
        for (int i = 0; i < references.size(); i++) {
            Letters letters = Letters.of(references.get(i));
            String needed = neededBy(letters);
            boolean mayBeJapanese = needed.equals(CHINESE) && letters.han() < SURELY_CHINESE;
            if (!needed.equals(SPACED) && !needed.equals(chosen) && !(mayBeJapanese && chosen.equals(JAPANESE))) {
                throw mixed(references.get(i), needed, chosen);
            }
        }
    }

    private static boolean hasLetter(String text) {
        int i = 0;
        while (i < text.length() && !Character.isLetter(text.charAt(i))) {
            i++;
        }
        return i < text.length();
    }

    private static String neededBy(Letters letters) {
        if (!letters.areUnspaced()) {
            return SPACED;
        } else if (letters.thai() > letters.han() + letters.kana()) {
            return THAI;
        }
        // Chinese may quote a Japanese name. In Japanese, far more than a fifth is kana.
        return 4 * letters.kana() >= letters.han() ? JAPANESE : CHINESE;
    }

    private static UsageException mixed(Utf8Text reference, String needed, String others) {
        int[] start = reference
                .toString()
                .strip()
                .replaceAll("\\s+", " ")
                .codePoints()
                .limit(QUOTED_CHARACTERS)
                .toArray();
        return new UsageException("bleu: no one tokeniser suits these references. The one that starts \""
                + new String(start, 0, start.length) + "\" needs tokenize=" + needed + ", and the first rows need "
                + others + ". Score each language by itself, or name one for all rows, as in bleu:tokenize=" + others
                + " or bleu:tokenize=" + needed + ".");
    }
}

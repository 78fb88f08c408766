package dev.assay.internal.fields;

import java.text.Normalizer;
import java.util.BitSet;
import java.util.List;

/** Finds text that was saved in Unicode's decomposed form (NFD), beside text that was not. */
final class Accents {

    private static final char FIRST_MARK = 0x300;

    private Accents() {}

    /** Returns whether a text has a letter in parts that one of some others has whole. */
    static boolean areApart(String text, List<String> others) {
        BitSet seen = null;
        for (int i = 1; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= FIRST_MARK && joinsPrevious(c)) {
                // A Hangul syllable or a Vietnamese letter may have three parts.
                String parts = text.substring(i - 1, Math.min(text.length(), i + 2));
                char composed = Normalizer.normalize(parts, Normalizer.Form.NFC).charAt(0);
                seen = seen == null ? new BitSet() : seen;
                if (composed != parts.charAt(0) && isInAny(composed, others, seen)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Looks for each letter once, or two long texts that are both decomposed would take quadratic time. */
    private static boolean isInAny(char letter, List<String> texts, BitSet seen) {
        boolean fresh = !seen.get(letter);
        seen.set(letter);
        return fresh && texts.stream().anyMatch(text -> text.indexOf(letter) >= 0);
    }

    /** The accents of Latin, Greek and Cyrillic, the vowels of Hangul, and the voicing marks of kana. */
    static boolean joinsPrevious(char c) {
        return (c >= FIRST_MARK && c <= 0x36F) || (c >= 0x1161 && c <= 0x1175) || c == 0x3099 || c == 0x309A;
    }
}

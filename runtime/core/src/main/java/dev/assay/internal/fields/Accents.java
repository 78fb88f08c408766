package dev.assay.internal.fields;

import java.text.Normalizer;

/** Finds text that was saved in Unicode's decomposed form (NFD), beside text that was not. */
final class Accents {
    /** A file is saved in one form throughout, so the start of each text is enough, and costs little. */
    private static final int SEARCHED_CHARACTERS = 24;

    private static final char FIRST_MARK = 0x300;

    private Accents() {}

    /** Returns whether the start of a text has a letter in parts that the other text has whole. */
    static boolean areApart(String text, String other) {
        int end = Math.min(text.length(), SEARCHED_CHARACTERS);
        for (int i = 1; i < end; i++) {
            char c = text.charAt(i);
            if (c >= FIRST_MARK && joinsPrevious(c)) {
                // A Hangul syllable or a Vietnamese letter may have three parts.
                String parts = text.substring(i - 1, Math.min(text.length(), i + 2));
                char composed = Normalizer.normalize(parts, Normalizer.Form.NFC).charAt(0);
                if (composed != parts.charAt(0) && other.indexOf(composed) >= 0) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The accents of Latin, Greek and Cyrillic, the vowels of Hangul, and the voicing marks of kana. */
    private static boolean joinsPrevious(char c) {
        return (c >= FIRST_MARK && c <= 0x36F) || (c >= 0x1161 && c <= 0x1175) || c == 0x3099 || c == 0x309A;
    }
}

package dev.assay.internal.fields;

import dev.assay.api.Utf8Text;
import java.text.Normalizer;
import java.util.BitSet;
import java.util.List;

/** Finds text that was saved in Unicode's decomposed form (NFD), beside text that was not. */
final class Accents {

    private static final char FIRST_MARK = 0x300;

    private Accents() {}

    /** Returns whether one side has a letter in parts that the other has whole. */
    static boolean differ(Utf8Text prediction, List<Utf8Text> references) {
        boolean apart = mayHaveMark(prediction) && areApart(prediction.toString(), Values.strings(references));
        for (int i = 0; i < references.size() && !apart; i++) {
            Utf8Text reference = references.get(i);
            apart = mayHaveMark(reference) && areApart(reference.toString(), List.of(prediction.toString()));
        }
        return apart;
    }

    private static boolean mayHaveMark(Utf8Text text) {
        return text.mayHave(FIRST_MARK, 0x36F) || text.mayHave(0x1161, 0x1175) || text.mayHave(0x3099, 0x309A);
    }

    private static boolean areApart(String text, List<String> others) {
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
    private static boolean joinsPrevious(char c) {
        return (c >= FIRST_MARK && c <= 0x36F) || (c >= 0x1161 && c <= 0x1175) || c == 0x3099 || c == 0x309A;
    }
}

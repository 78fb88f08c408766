package dev.assay.metrics.text.internal;

import java.util.Map;
import java.util.Set;

/** Porter's stemmer with the changes of NLTK's default mode, which is the one that rouge-score runs. */
public final class PorterStemmer {
    private static final Map<String, String> FIXED = Map.of(
            "skies",
            "sky",
            "dying",
            "die",
            "lying",
            "lie",
            "tying",
            "tie",
            "innings",
            "inning",
            "outings",
            "outing",
            "cannings",
            "canning");
    private static final Set<String> UNCHANGED =
            Set.of("sky", "news", "howe", "inning", "outing", "canning", "proceed", "exceed", "succeed");

    // Pairs of suffix and replacement. Only the first suffix that fits is tried.
    private static final String[] STEP_2 = {
        "ational", "ate", "tional", "tion", "enci", "ence", "anci", "ance", "izer", "ize", "bli", "ble", "alli", "al",
        "entli", "ent", "eli", "e", "ousli", "ous", "ization", "ize", "ation", "ate", "ator", "ate", "alism", "al",
        "iveness", "ive", "fulness", "ful", "ousness", "ous", "aliti", "al", "iviti", "ive", "biliti", "ble", "fulli",
        "ful"
    };
    private static final String[] STEP_3 = {
        "icate", "ic", "ative", "", "alize", "al", "iciti", "ic", "ical", "ic", "ful", "", "ness", ""
    };
    private static final String[] STEP_4 = {
        "al", "", "ance", "", "ence", "", "er", "", "ic", "", "able", "", "ible", "", "ant", "", "ement", "",
        "ment", "", "ent", "", "ou", "", "ism", "", "ate", "", "iti", "", "ous", "", "ive", "", "ize", ""
    };

    private final int[] word;
    private final boolean[] consonant;
    private int length;

    private PorterStemmer(String text) {
        word = new int[text.length() + 1];
        consonant = new boolean[word.length];
        append(text);
    }

    /** Stems a lower-case word of three letters or more. */
    public static String stem(String text) {
        if (UNCHANGED.contains(text)) {
            return text;
        }
        String fixed = FIXED.get(text);
        return fixed != null ? fixed : new PorterStemmer(text).run();
    }

    private String run() {
        dropPlural();
        dropPastOrGerund();
        if (endsWith("y") && length > 2 && consonant[length - 2]) {
            replace(1, "i");
        }
        if (endsWith("alli") && measure(length - 4) > 0) {
            length -= 2;
        }
        if (endsWith("logi")) {
            length -= measure(length - 3) > 0 ? 1 : 0;
        } else {
            applyFirst(STEP_2, 0);
        }
        applyFirst(STEP_3, 0);
        if (endsWith("sion") || endsWith("tion")) {
            length -= measure(length - 3) > 1 ? 3 : 0;
        } else {
            applyFirst(STEP_4, 1);
        }
        tidyEnd();
        return new String(word, 0, length);
    }

    private void dropPlural() {
        if (endsWith("ies")) {
            length -= length == 4 ? 1 : 2;
        } else if (endsWith("sses")) {
            length -= 2;
        } else if (endsWith("s") && !endsWith("ss")) {
            length--;
        }
    }

    private void dropPastOrGerund() {
        if (endsWith("ied")) {
            length -= length == 4 ? 1 : 2;
            return;
        }
        if (endsWith("eed")) {
            length -= measure(length - 3) > 0 ? 1 : 0;
            return;
        }
        int suffix = endsWith("ed") ? 2 : endsWith("ing") ? 3 : 0;
        if (suffix == 0 || !hasVowel(length - suffix)) {
            return;
        }
        length -= suffix;
        if (endsWith("at") || endsWith("bl") || endsWith("iz")) {
            append("e");
        } else if (length > 1 && word[length - 1] == word[length - 2] && consonant[length - 1]) {
            length -= "lsz".indexOf(word[length - 1]) < 0 ? 1 : 0;
        } else if (measure(length) == 1 && endsShort(length)) {
            append("e");
        }
    }

    private void tidyEnd() {
        if (endsWith("e")) {
            int measure = measure(length - 1);
            length -= measure > 1 || (measure == 1 && !endsShort(length - 1)) ? 1 : 0;
        }
        if (endsWith("ll") && measure(length - 1) > 1) {
            length--;
        }
    }

    private void applyFirst(String[] rules, int measureAbove) {
        for (int i = 0; i < rules.length; i += 2) {
            if (endsWith(rules[i])) {
                if (measure(length - rules[i].length()) > measureAbove) {
                    replace(rules[i].length(), rules[i + 1]);
                }
                return;
            }
        }
    }

    /** Porter's m: how often a consonant follows a vowel before {@code end}. */
    private int measure(int end) {
        int measure = 0;
        for (int i = 1; i < end; i++) {
            measure += consonant[i] && !consonant[i - 1] ? 1 : 0;
        }
        return measure;
    }

    private boolean hasVowel(int end) {
        for (int i = 0; i < end; i++) {
            if (!consonant[i]) {
                return true;
            }
        }
        return false;
    }

    /** Porter's consonant-vowel-consonant test, which NLTK also passes a stem of just vowel and consonant. */
    private boolean endsShort(int end) {
        return end >= 2
                && consonant[end - 1]
                && !consonant[end - 2]
                && (end == 2 || (consonant[end - 3] && "wxy".indexOf(word[end - 1]) < 0));
    }

    private boolean endsWith(String suffix) {
        int start = length - suffix.length();
        for (int i = suffix.length() - 1; i >= 0; i--) {
            if (start < 0 || word[start + i] != suffix.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private void replace(int suffixLength, String replacement) {
        length -= suffixLength;
        append(replacement);
    }

    private void append(String text) {
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            i += Character.charCount(c);
            consonant[length] = c == 'y' ? length == 0 || !consonant[length - 1] : "aeiou".indexOf(c) < 0;
            word[length++] = c;
        }
    }
}

package dev.assay.metrics.mecab;

/** Reads a character's entry in {@code char.bin}, which says how unknown words that start with it are guessed. */
final class CharacterRules {
    private static final int CLASS_BITS = 18;

    private CharacterRules() {}

    static boolean shareAClass(int rules, int others) {
        return (rules & others & ((1 << CLASS_BITS) - 1)) != 0;
    }

    static int mainClass(int rules) {
        return rules >>> CLASS_BITS & 0xFF;
    }

    /** Returns n, where the first 1 to n characters of a run are each tried as an unknown word. */
    static int longestPrefix(int rules) {
        return rules >>> 26 & 0xF;
    }

    static boolean guessesWholeRun(int rules) {
        return (rules >>> 30 & 1) != 0;
    }

    /** Returns whether to guess even where the dictionary has a word. */
    static boolean alwaysGuesses(int rules) {
        return rules < 0;
    }
}

package dev.assay.metrics.text.internal;

import org.jspecify.annotations.Nullable;

/** What becomes of a token before it is counted. Stop words are dropped first, and the rest stemmed. */
public enum TermFilter {
    NONE,
    STEM,
    STOP,
    STOP_AND_STEM;

    public static TermFilter of(boolean stop, boolean stem) {
        if (stop) {
            return stem ? STOP_AND_STEM : STOP;
        }
        return stem ? STEM : NONE;
    }

    /** Returns the term for a token, or null if it is dropped. */
    @Nullable
    String apply(String token) {
        if (this == NONE) {
            return token;
        }
        String lower = PythonText.lower(token);
        if (this != STEM && StopWords.ENGLISH.contains(lower)) {
            return null;
        }
        // rouge-score leaves words of up to three letters unstemmed.
        if (this == STOP || token.codePointCount(0, token.length()) <= 3) {
            return token;
        }
        return withCaseOf(token, lower, PorterStemmer.stem(lower));
    }

    private static String withCaseOf(String token, String lower, String stem) {
        int shared = 0;
        int most = Math.min(token.length(), Math.min(lower.length(), stem.length()));
        while (shared < most && lower.charAt(shared) == stem.charAt(shared)) {
            shared++;
        }
        return token.equals(lower) ? stem : token.substring(0, shared) + stem.substring(shared);
    }
}

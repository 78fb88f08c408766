package dev.assay.internal.text;

import java.util.function.IntPredicate;

/** Makes a user's text safe to show. */
public final class UserText {

    private UserText() {}

    /** Spells out, as JSON would, the characters at the indexes that a test picks. */
    public static String spellOut(String text, IntPredicate atIndex) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            if (atIndex.test(i)) {
                safe.append(String.format("\\u%04x", (int) text.charAt(i)));
            } else {
                safe.append(text.charAt(i));
            }
        }
        return safe.toString();
    }
}

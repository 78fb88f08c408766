package dev.assay.internal.report;

import java.util.function.IntPredicate;

/** Makes a user's text safe, or short enough, to show. */
public final class UserText {
    private static final int LONGEST_MESSAGE = 2000;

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

    /** Cuts the middle out of a message that quotes a long text. Its end holds the remedy. */
    public static String abridge(String message) {
        int kept = LONGEST_MESSAGE / 2;
        return message.length() <= LONGEST_MESSAGE
                ? message
                : message.substring(0, kept) + " ... " + message.substring(message.length() - kept);
    }
}

package dev.assay.internal.text;

import java.util.List;
import java.util.Set;

/** Helps to show tokens as running text. */
public final class TokenText {
    private static final Set<Character.UnicodeScript> UNSPACED = Set.of(
            Character.UnicodeScript.HAN,
            Character.UnicodeScript.HIRAGANA,
            Character.UnicodeScript.KATAKANA,
            Character.UnicodeScript.THAI,
            Character.UnicodeScript.LAO,
            Character.UnicodeScript.KHMER,
            Character.UnicodeScript.MYANMAR);

    private TokenText() {}

    /** Returns whether a space belongs before a token: not between single characters of a script that has none. */
    public static boolean hasSpaceBefore(List<String> tokens, int index) {
        return index > 0 && !(isUnspacedCharacter(tokens.get(index - 1)) && isUnspacedCharacter(tokens.get(index)));
    }

    /** Cuts a text to at most this many characters, and marks the cut. */
    public static String shorten(String text, int most) {
        if (text.length() <= most) {
            return text;
        }
        return text.substring(0, Character.isLowSurrogate(text.charAt(most - 1)) && most > 1 ? most - 2 : most - 1)
                + "…";
    }

    private static boolean isUnspacedCharacter(String token) {
        return token.codePoints().filter(Character::isLetter).count() == 1
                && (token.equals("ー") || UNSPACED.contains(Character.UnicodeScript.of(token.codePointAt(0))));
    }
}

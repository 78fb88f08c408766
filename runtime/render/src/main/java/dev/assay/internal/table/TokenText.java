package dev.assay.internal.table;

import dev.assay.internal.results.Block;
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
    public static boolean hasSpaceBefore(Block.Matches block, int index) {
        List<String> tokens = block.tokens();
        return index > 0
                && !block.asWritten()
                && !(isUnspacedCharacter(tokens.get(index - 1)) && isUnspacedCharacter(tokens.get(index)));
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

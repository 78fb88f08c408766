package dev.assay.internal.page;

import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Helps to show tokens as running text, on a page or in a terminal. */
public final class Tokens {
    private static final Set<Character.UnicodeScript> UNSPACED = Set.of(
            Character.UnicodeScript.HAN,
            Character.UnicodeScript.HIRAGANA,
            Character.UnicodeScript.KATAKANA,
            Character.UnicodeScript.THAI,
            Character.UnicodeScript.LAO,
            Character.UnicodeScript.KHMER,
            Character.UnicodeScript.MYANMAR);

    private Tokens() {}

    /** Returns whether a space belongs before a token: not between single characters of a script that has none. */
    public static boolean hasSpaceBefore(List<String> tokens, int index) {
        return index > 0 && !(isUnspacedCharacter(tokens.get(index - 1)) && isUnspacedCharacter(tokens.get(index)));
    }

    /** Returns each value as a share of the highest finite one. */
    public static double[] shades(double[] values) {
        double highest = Arrays.stream(values).filter(Double::isFinite).max().orElse(0);
        return Arrays.stream(values)
                .map(value -> value > highest ? 1 : value > 0 ? value / highest : 0)
                .toArray();
    }

    private static boolean isUnspacedCharacter(String token) {
        return token.codePoints().filter(Character::isLetter).count() == 1
                && (token.equals("ー") || UNSPACED.contains(Character.UnicodeScript.of(token.codePointAt(0))));
    }
}

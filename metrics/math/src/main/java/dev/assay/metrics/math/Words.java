package dev.assay.metrics.math;

import static dev.assay.metrics.math.Notation.WORD;

import dev.assay.metrics.math.Node.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Tells words from products of variables, and reads answers that are words. */
final class Words {
    /** The short words that the rule about vowels misses. "by", "at" and "an" are left out, for ax + by. */
    private static final Set<String> SHORT =
            setOf("is of to in or no so it be we as on if up do he me us my and has can"
                    + " all any was day way man cat car say may why try far had");

    private static final List<String> NUMBERS =
            List.of("zero one two three four five six seven eight nine ten eleven twelve".split(" ", -1));
    private static final Set<String> NOTHING = Set.of(
            "none",
            "no solution",
            "no solutions",
            "empty set",
            "the empty set",
            "no real solution",
            "no real solutions");
    private static final Set<String> EVERYTHING = Set.of("all real numbers", "all reals", "any real number");

    private Words() {}

    /** Every word of a text is looked up, and a miss is quicker in a HashSet than in Set.of. */
    static Set<String> setOf(String words) {
        return new HashSet<>(List.of(words.split(" ", -1)));
    }

    /** Variables are seldom e, i or o, so "east" is a word and "abc" and "xyz" are not. {@code next} follows the letters. */
    static boolean isWord(String letters, char next) {
        if (letters.length() < 2) {
            return false;
        }
        String lower = letters.toLowerCase(Locale.ROOT);
        return hasVowelsOfAWord(letters, lower, next)
                || (SHORT.contains(lower) && Character.isLowerCase(letters.charAt(1)))
                || Units.isKnown(letters)
                || (letters.equals("NO") && (next == Cursor.END || next == '.'));
    }

    private static boolean hasVowelsOfAWord(String letters, String lower, char next) {
        if (letters.length() < 3 || next == '^' || next == '_') {
            return false;
        }
        if (Character.isUpperCase(letters.charAt(1))) {
            return hasAny(lower, "iouy") && !hasAny(lower, "xz") && !lower.startsWith("ao");
        }
        return hasAny(lower, "eio")
                || (hasAny(lower, "au")
                        && (letters.length() > 3 || Character.isUpperCase(letters.charAt(0)))
                        && hasAny(lower, "fghjklmnprst"));
    }

    /** Reads words up to the next "and", "or" or sign. */
    static Node read(Cursor in) {
        int start = in.at;
        for (String word = in.peekName(WORD); !word.isEmpty() && !isJoiner(word); word = in.peekName(WORD)) {
            in.takeName(WORD, word);
        }
        if (in.at == start) {
            throw in.unexpected();
        }
        return node(in.text.substring(start, in.at));
    }

    static boolean isJoiner(String word) {
        return word.equals("and") || word.equals("or");
    }

    /** Returns whether a spelled answer has words, and nothing of maths. */
    static boolean areAll(String spelled) {
        for (int i = 0; i < spelled.length(); i++) {
            if (!Character.isLetter(spelled.charAt(i)) && " ,.'-\"".indexOf(spelled.charAt(i)) < 0) {
                return false;
            }
        }
        return spelled.indexOf(WORD) >= 0;
    }

    static Node node(String spelled) {
        String words = Notation.shown(spelled).strip().toLowerCase(Locale.ROOT);
        if (NUMBERS.contains(words)) {
            return Node.number(Rational.of(NUMBERS.indexOf(words)));
        }
        return NOTHING.contains(words)
                ? Node.of(Kind.SET)
                : EVERYTHING.contains(words) ? Node.REALS : Node.leaf(Kind.WORDS, words);
    }

    private static boolean hasAny(String text, String letters) {
        for (int i = 0; i < letters.length(); i++) {
            if (text.indexOf(letters.charAt(i)) >= 0) {
                return true;
            }
        }
        return false;
    }
}

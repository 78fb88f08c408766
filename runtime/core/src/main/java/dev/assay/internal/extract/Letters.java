package dev.assay.internal.extract;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The option letters that stand together at one place in a text, such as "(B)" or "a, c and d". Every repetition in
 * the patterns is bounded, which keeps the time linear.
 *
 * @param set has a bit for each letter, with A lowest
 * @param hedged whether "or" joins them, so that the text commits to none
 */
record Letters(int set, boolean hedged, int end) {
    /** Markdown, LaTeX, quotes and brackets, as they may stand before and after a letter. */
    static final String OPENING = "(?:[\\s\\h*_`\"'“‘$(（\\[{]|\\\\(?:boxed|fbox|textbf|text|mathrm|mathbf)?){0,24}+";

    static final String CLOSING = "(?:[*_`\"'”’$)）\\]}]|\\\\(?=[)\\]])){0,12}+";

    /** Not the start of B12, C++, D-Day, E.g., I'm or c = 5. */
    private static final String ENDS = "(?![\\p{Lu}\\p{Ll}\\p{N}#^=]|\\+(?![A-J]\\b)|[-.'’]\\p{L}|_[\\d{]| [=^] )";

    /** "A ferry" and "I think" are words, but "A because" is the letter. */
    private static final String NO_WORD =
            "(?![AIai] (?!(?:because|since|as|is|and|or|which|but|so|for|in|with|given|based"
                    + "|only|here|are|[B-J]|[b-j])\\b)[\\p{L}\\d])";

    private static final Pattern LETTER = Pattern.compile(OPENING
            + "(?i:(?:both|either|only|options?|choices?|letters?)\\b:?" + OPENING + "){0,2}+" + NO_WORD
            + "(?:([A-Ja-j])" + ENDS + "|([A-J]{2,10}+|[a-j]{2,10}+(?=\\.?\\s*+\\z))(?![\\p{L}\\p{N}]))" + CLOSING);

    /** A bracketed letter may have its option's words after it: "(A) tin and (C) lead". */
    private static final Pattern LINK = Pattern.compile("(?:(?<=\\)) [^.()\\n]{1,60}?(?=,? (?:and|or) \\(|, \\())?"
            + "\\h?(?:,? ?(?:(\\(?or|/|或)(?: maybe| perhaps| possibly)?|and(?: also)?|as well as|[&+,;|、，和])"
            + "|(?<=[A-J] )(?=[A-J]\\b)|(?<=[a-j] )(?=[a-j]\\z)|\\n(?=[A-J]\\h{0,9}+(?:\\n|\\z)))");

    /** In "B, and A is wrong" the second letter starts a clause of its own. */
    private static final Pattern OWN_CLAUSE =
            Pattern.compile(" (?:is|was|would|will|has|does|can|could|cannot|isn't|doesn't|[a-z]{2,20}[^aiu]s)\\b");

    /** Returns the letters that start at an index, or null if there are none. */
    static @Nullable Letters at(String text, int start) {
        Matcher letter = LETTER.matcher(text);
        Letters found = null;
        boolean hedged = false;
        for (int from = start; startsAt(letter, from, text); ) {
            int set = letter.group(1) == null
                    ? run(letter.group(2))
                    : bit(letter.group(1).charAt(0));
            if (set == 0 || (found != null && (found.set() & set) != 0)) {
                break;
            }
            if (found != null && !hedged && startsAt(OWN_CLAUSE.matcher(text), letter.end(), text)) {
                break;
            }
            found = new Letters(found == null ? set : found.set() | set, hedged, letter.end());
            Matcher link = LINK.matcher(text);
            if (!startsAt(link, letter.end(), text)) {
                break;
            }
            hedged |= link.group(1) != null;
            from = link.end();
        }
        return found;
    }

    /** Returns a letter's bit, or 0 for any other character. */
    static int bit(char c) {
        return c >= 'A' && c <= 'J' ? 1 << (c - 'A') : c >= 'a' && c <= 'j' ? 1 << (c - 'a') : 0;
    }

    static boolean startsAt(Matcher matcher, int index, String text) {
        return matcher.region(index, text.length())
                .useTransparentBounds(true)
                .useAnchoringBounds(false)
                .lookingAt();
    }

    /** "ACD" and "CA" are letters, but "BAD" is a word. */
    private static int run(String letters) {
        int set = 0;
        for (int i = 0; i < letters.length(); i++) {
            boolean pair = letters.length() == 2 && Character.isUpperCase(letters.charAt(i));
            if (pair ? bit(letters.charAt(i)) == set : bit(letters.charAt(i)) <= set) {
                return 0;
            }
            set |= bit(letters.charAt(i));
        }
        return set;
    }
}

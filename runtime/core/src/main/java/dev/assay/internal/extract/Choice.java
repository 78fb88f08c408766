package dev.assay.internal.extract;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rule {@code choice}. Every repetition is bounded or possessive, which keeps the time linear. */
final class Choice {
    /** Markdown, LaTeX, quotes and brackets, as they may stand before and after the letter. */
    private static final String OPENING = "(?:[\\s\\h*_`\"'“‘$(（\\[{]|\\\\(?:boxed|text|textbf|mathrm|mathbf)?){0,24}+";

    private static final String CLOSING = "(?:[*_`\"'”’$)）\\]}]|\\\\(?=[)\\]])){0,12}+";

    /** Not the start of B12, C++, D-Day, E.g. or I'm. */
    private static final String ENDS = "(?![\\p{L}\\p{N}+#]|[-.'’]\\p{L})";

    /** "A ferry" and "I think" are words, but "A because" is the letter. */
    private static final String NO_WORD =
            "(?![AI] (?!(?:because|since|as|is|and|which|but|so|for|in|with|given|based)\\b)\\p{L})";

    /** In lower case it counts only where it closes its brackets or its line. */
    private static final String LETTER = NO_WORD + "([A-J]" + ENDS + "|[a-j](?=[)\\]]|" + CLOSING + "\\.?\\h{0,9}+$))";

    private static final String OR_ANOTHER =
            "(" + CLOSING + " ?(?:or|and|,|/) ?" + OPENING + "[A-J]" + CLOSING + "(?=[.,]|\\h{0,9}+$))?";
    private static final String ANSWER = "(?i:\\banswer)";
    private static final String IS = "(?i:[:：=>]|[-–—] |(?:is|(?:would|should|must|will) be)\\b:?)";
    private static final String NAMED =
            OPENING + "(?i:(?:option|choice|letter)\\b" + OPENING + ")?" + LETTER + OR_ANOTHER;

    /** The plainest first. A model may change its mind, so of each kind the last counts. */
    private static final List<Pattern> STATEMENTS = List.of(
            Pattern.compile(ANSWER + CLOSING + "\\h{0,9}+" + IS + NAMED, Pattern.MULTILINE),
            Pattern.compile(ANSWER + "(?: [^.?!\\n]{0,60}?\\b" + IS + "|\\b)" + NAMED, Pattern.MULTILINE),
            Pattern.compile("\\\\boxed" + NAMED, Pattern.MULTILINE));

    /** A letter that labels its line, or that is in brackets but not in P(A) or "not (A)". */
    private static final Pattern MENTION = Pattern.compile(
            "(?:\\A\\s*+|^)" + OPENING + "([A-J](?=" + CLOSING + "(?:[.:](?:\\s|$)|\\h*+$)|\\))|[a-j](?=" + CLOSING
                    + "\\.?\\s*+\\z|\\)))" + "|(?<![\\p{Lu}\\p{Ll}\\d]|\\bnot |\\bNot )[(（\\[]([A-J])[)）\\]]",
            Pattern.MULTILINE);

    private static final Pattern ALONE_AT_THE_END = Pattern.compile(OPENING + "([A-J])" + CLOSING + "\\.?" + CLOSING);

    private Choice() {}

    static String of(String text) {
        for (Pattern statement : STATEMENTS) {
            String letter = null;
            for (Matcher found = statement.matcher(text); found.find(); ) {
                letter = found.group(2) == null ? found.group(1) : "";
            }
            if (letter != null) {
                return letter.toUpperCase(Locale.ROOT);
            }
        }
        String stripped = text.strip();
        Matcher lastLine = ALONE_AT_THE_END.matcher(stripped.substring(stripped.lastIndexOf('\n') + 1));
        return lastLine.matches() ? lastLine.group(1) : onlyMention(stripped);
    }

    /** A text that goes through several options, and never says which it takes, gives none. */
    private static String onlyMention(String text) {
        String only = "";
        for (Matcher found = MENTION.matcher(text); found.find(); ) {
            String letter = found.group(found.group(1) == null ? 2 : 1).toUpperCase(Locale.ROOT);
            if (!only.isEmpty() && !only.equals(letter)) {
                return "";
            }
            only = letter;
        }
        return only;
    }
}

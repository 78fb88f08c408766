package dev.assay.metrics.meteor;

import dev.assay.api.Whitespace;
import dev.assay.metrics.text.internal.Category;
import java.util.List;

/** Puts spaces around the marks of one sentence that NLTK's Treebank tokeniser makes tokens of. */
final class Punctuation {
    private static final String OPENING_QUOTES = "«“‘„";
    private static final String BEFORE_OPENING_QUOTE = " ([{<";
    private static final String AFTER_FULL_STOP = "])}>\"'»”’ ";
    private static final List<String> CLITICS = List.of("re", "ve", "ll", "m", "t", "s", "d", "n");

    private final String text;
    private final StringBuilder spaced;

    private Punctuation(String text) {
        this.text = text;
        this.spaced = new StringBuilder(text.length() + 16);
    }

    static String setApart(String sentence) {
        return new Punctuation(new Punctuation(sentence).openQuotes()).otherMarks();
    }

    /** The Treebank writes an opening double quote as two backticks, and a closing one as two apostrophes. */
    private String openQuotes() {
        boolean mayOpen = false;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (isPlain(c)) {
                spaced.append(c);
                mayOpen = false;
            } else if (c == '`' || OPENING_QUOTES.indexOf(c) >= 0) {
                int length = text.startsWith("``", i) ? 2 : 1;
                addAlone(i, length);
                i += length - 1;
                mayOpen = true;
            } else if ((c == '"' && (mayOpen || i == 0)) || (mayOpen && text.startsWith("''", i))) {
                spaced.append(" `` ");
                mayOpen = i == 0;
                i += c == '"' ? 0 : 1;
            } else {
                spaced.append(c).append(c == '\'' && opensWord(i) ? " " : "");
                mayOpen = BEFORE_OPENING_QUOTE.indexOf(c) >= 0;
            }
        }
        return spaced.toString();
    }

    private boolean opensWord(int apostrophe) {
        if ((apostrophe > 0 && isInWord(text.codePointBefore(apostrophe))) || !isInWordAt(apostrophe + 1)) {
            return false;
        }
        for (String clitic : CLITICS) {
            if (text.regionMatches(true, apostrophe + 1, clitic, 0, clitic.length())
                    && !isInWordAt(apostrophe + 1 + clitic.length())) {
                return false;
            }
        }
        return true;
    }

    private String otherMarks() {
        int fullStop = finalFullStop();
        int glued = -1;
        for (int i = 0, length; i < text.length(); i += length) {
            char c = text.charAt(i);
            length = 1;
            if (isPlain(c)) {
                spaced.append(c);
            } else if (c == ' ') {
                endQuotation();
                spaced.append(c);
            } else if (c == '"') {
                spaced.append(" '' ");
            } else if ((c == '-' || c == '\'') && charAt(i + 1) == c) {
                length = 2;
                addAlone(i, length);
            } else if (c == '.' && charAt(i + 1) == '.') {
                while (charAt(i + length) == '.') {
                    length++;
                }
                endQuotation();
                addAlone(i, length);
            } else if ((c == ',' || c == ':') && i != glued && !isDigitAt(i + 1)) {
                endQuotation();
                addAlone(i, 1);
                // NLTK never looks at the character after such a mark, so a second one stays with what follows.
                glued = i + 1;
            } else if (i == fullStop || ";@#$%&?!\u2012\u2013\u2014\u2015".indexOf(c) >= 0) {
                endQuotation();
                addAlone(i, 1);
            } else if ("*()[]{}<>»”’".indexOf(c) >= 0) {
                addAlone(i, 1);
            } else {
                spaced.append(c);
            }
        }
        return spaced.toString();
    }

    /** Only a full stop at the end is a token, so that "U.S." and "3.5" stay whole. Returns -1 if there is none. */
    private int finalFullStop() {
        int end = Whitespace.stripEnd(text).length();
        while (end > 0 && AFTER_FULL_STOP.indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        return end > 1 && text.charAt(end - 1) == '.' ? end - 1 : -1;
    }

    /** Sets apart an apostrophe that was just written, so that a contraction before it is found too, as in "it's'". */
    private void endQuotation() {
        int last = spaced.length() - 1;
        if (last > 0 && spaced.charAt(last) == '\'') {
            spaced.insert(last, ' ');
        }
    }

    private void addAlone(int start, int length) {
        spaced.append(' ').append(text, start, start + length).append(' ');
    }

    private char charAt(int index) {
        return index < text.length() ? text.charAt(index) : ' ';
    }

    private boolean isDigitAt(int index) {
        return index < text.length() && Character.isDigit(text.codePointAt(index));
    }

    private boolean isInWordAt(int index) {
        return index < text.length() && isInWord(text.codePointAt(index));
    }

    private static boolean isPlain(char c) {
        return c >= 'a' && c <= 'z';
    }

    /** Unicode's word characters. */
    private static boolean isInWord(int c) {
        return Character.isAlphabetic(c)
                || Character.isDigit(c)
                || Category.of(c) == Category.MARK
                || Character.getType(c) == Character.CONNECTOR_PUNCTUATION
                || c == 0x200C
                || c == 0x200D;
    }
}

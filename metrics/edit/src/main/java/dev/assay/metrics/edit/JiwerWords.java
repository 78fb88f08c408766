package dev.assay.metrics.edit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.api.Row;
import dev.assay.metrics.text.internal.Category;
import dev.assay.metrics.text.internal.PythonText;
import dev.assay.metrics.text.internal.TokenizedRow;
import java.util.function.Function;

/**
 * jiwer cuts words at a space or at a run of whitespace, so a lone tab or no-break space stays inside its word. This
 * hides such a character from the whitespace tokeniser.
 */
enum JiwerWords implements Function<String, String> {
    HIDE_LONE_WHITESPACE;

    private static final char ESCAPE = '\0';

    /** Moves every whitespace character among the Han characters, which have no letter case. */
    private static final int OFFSET = 0x4E00;

    @Override
    public String apply(String text) {
        // Every text comes here, so its bytes are searched. They have a question mark for what Latin-1 lacks.
        byte[] bytes = text.getBytes(ISO_8859_1);
        // A surrogate pair is one byte, which puts the later places out of step.
        boolean inStep = bytes.length == text.length();
        for (int i = 0, length = text.length(); i < length; i++) {
            if ((!inStep || bytes[i] < ' ' || bytes[i] == '?') && mustHide(text, i)) {
                return hide(text);
            }
        }
        return text;
    }

    static String reveal(String word) {
        StringBuilder plain = new StringBuilder();
        for (int i = 0; i < word.length(); i++) {
            plain.append(word.charAt(i) == ESCAPE ? (char) (word.charAt(++i) - OFFSET) : word.charAt(i));
        }
        return plain.toString();
    }

    /** Returns whether a reader would count more words in the row than jiwer does. */
    static boolean joinsWords(Row row, TokenizedRow words) {
        boolean joins = words.prediction.rewritten && joinsWords(row.prediction());
        for (int r = 0; r < words.references.length; r++) {
            joins |=
                    words.references[r].rewritten && joinsWords(row.references().get(r));
        }
        return joins;
    }

    /** Typography puts a no-break space beside a number or a mark on purpose, as in "10 %". */
    private static boolean joinsWords(String text) {
        for (int i = 1; i + 1 < text.length(); i++) {
            char c = text.charAt(i);
            if (c != ESCAPE
                    && mustHide(text, i)
                    && (Character.getType(c) != Character.SPACE_SEPARATOR
                            || (isLetter(text.codePointBefore(i)) && isLetter(text.codePointAt(i + 1))))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isLetter(int c) {
        return Category.of(c) == Category.LETTER || Category.of(c) == Category.MARK;
    }

    private static String hide(String text) {
        StringBuilder hidden = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            if (mustHide(text, i)) {
                hidden.append(ESCAPE).append((char) (text.charAt(i) + OFFSET));
            } else {
                hidden.append(text.charAt(i));
            }
        }
        return hidden.toString();
    }

    private static boolean mustHide(String text, int i) {
        char c = text.charAt(i);
        if (c >= ' ' && c < 0x85) {
            return false;
        }
        return c == ESCAPE || (PythonText.isSpace(c) && inWord(text, i - 1) && inWord(text, i + 1));
    }

    private static boolean inWord(String text, int i) {
        return i >= 0 && i < text.length() && !PythonText.isSpace(text.charAt(i));
    }
}

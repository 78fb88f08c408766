package dev.assay.metrics.edit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.metrics.text.internal.PythonText;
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

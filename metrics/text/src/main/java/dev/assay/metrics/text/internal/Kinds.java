package dev.assay.metrics.text.internal;

import dev.assay.api.Utf8;
import java.util.Arrays;

/** A scanner's tables of what kind each byte is. A line feed is always notable. */
final class Kinds {
    static final char SPACE = 0;
    static final char WORD = 1;

    /** The first byte of a character that the scanner must look at. */
    static final char NOTABLE = 1 << 8;

    /** Every character that is {@link dev.assay.api.Whitespace}. */
    static final String SPACES =
            "\t\n\u000B\f\r\u001C\u001D\u001E\u001F \u0085\u00A0\u1680\u2000\u2001\u2002\u2003\u2004"
                    + "\u2005\u2006\u2007\u2008\u2009\u200A\u2028\u2029\u202F\u205F\u3000";

    final char[] byByte = new char[256];

    /** For two bytes, the first lowest: the first's kind, and the second's one bit higher. */
    final char[] byPair = new char[256 * 256];

    /** A character beyond ASCII can only be notable, and makes so all that start with the same byte. */
    Kinds(char ascii, char beyondAscii, String words, String notable) {
        Arrays.fill(byByte, 0, 0x80, ascii);
        Arrays.fill(byByte, 0x80, 0x100, beyondAscii);
        set(words, WORD);
        set(notable, NOTABLE);
        byByte['\n'] = NOTABLE;
        byByte[' '] = SPACE;
        char[] beforeWord = before(WORD);
        char[] beforeNotable = before(NOTABLE);
        for (int second = 0; second < 256; second++) {
            char[] row = byByte[second] == SPACE ? byByte : byByte[second] == WORD ? beforeWord : beforeNotable;
            System.arraycopy(row, 0, byPair, 256 * second, 256);
        }
    }

    private void set(String characters, char kind) {
        byte[] bytes = new byte[Utf8.WIDEST];
        for (int i = 0; i < characters.length(); i++) {
            Utf8.put(characters.charAt(i), bytes, 0);
            byByte[bytes[0] & 0xFF] = kind;
        }
    }

    private char[] before(char second) {
        char[] row = new char[256];
        for (int first = 0; first < row.length; first++) {
            row[first] = (char) (byByte[first] | second << 1);
        }
        return row;
    }
}

package dev.assay.metrics.text.internal;

import dev.assay.api.Utf8;
import java.util.Arrays;

/** A scanner's table of what kind each byte is. A line feed is always notable. */
final class Kinds {
    static final byte SPACE = 0;
    static final byte WORD = 1;

    /** The first byte of a character that the scanner must look at. */
    static final byte NOTABLE = 2;

    /** Every character that is {@link dev.assay.api.Whitespace}. */
    static final String SPACES =
            "\t\n\u000B\f\r\u001C\u001D\u001E\u001F \u0085\u00A0\u1680\u2000\u2001\u2002\u2003\u2004"
                    + "\u2005\u2006\u2007\u2008\u2009\u200A\u2028\u2029\u202F\u205F\u3000";

    final byte[] byByte = new byte[256];

    /** A character beyond ASCII can only be notable, and makes so all that start with the same byte. */
    Kinds(byte ascii, byte beyondAscii, String words, String notable) {
        Arrays.fill(byByte, 0, 0x80, ascii);
        Arrays.fill(byByte, 0x80, 0x100, beyondAscii);
        set(words, WORD);
        set(notable, NOTABLE);
        byByte['\n'] = NOTABLE;
        byByte[' '] = SPACE;
    }

    private void set(String characters, byte kind) {
        byte[] bytes = new byte[Utf8.WIDEST];
        for (int i = 0; i < characters.length(); i++) {
            Utf8.put(characters.charAt(i), bytes, 0);
            byByte[bytes[0] & 0xFF] = kind;
        }
    }
}

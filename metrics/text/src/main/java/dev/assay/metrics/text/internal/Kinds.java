package dev.assay.metrics.text.internal;

import dev.assay.api.Utf8;
import java.util.Arrays;

/** A scanner's table of what kind each byte is. */
final class Kinds {
    static final byte SPACE = 0;
    static final byte WORD = 1;

    /** The first byte of a character that the scanner must look at. */
    static final byte NOTABLE = 2;

    final byte[] byByte = new byte[256];

    Kinds(byte ascii, byte beyondAscii) {
        Arrays.fill(byByte, 0, 0x80, ascii);
        Arrays.fill(byByte, 0x80, 0x100, beyondAscii);
    }

    /** Beyond ASCII, this sets the kind of every character with the same first byte, so only NOTABLE makes sense. */
    Kinds range(int first, int last, byte kind) {
        Arrays.fill(byByte, firstByte(first), firstByte(last) + 1, kind);
        return this;
    }

    Kinds each(String characters, byte kind) {
        for (int i = 0; i < characters.length(); i++) {
            byByte[firstByte(characters.charAt(i))] = kind;
        }
        return this;
    }

    private static int firstByte(int c) {
        byte[] bytes = new byte[Utf8.WIDEST];
        Utf8.put(c, bytes, 0);
        return bytes[0] & 0xFF;
    }
}

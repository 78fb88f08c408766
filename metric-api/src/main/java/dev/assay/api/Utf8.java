package dev.assay.api;

import org.jspecify.annotations.Nullable;

/**
 * One character at a time, in the bytes of a {@link Utf8Text}. Those are UTF-8, except that a surrogate without its pair,
 * which a string may hold, takes three bytes like any character of its size.
 */
public final class Utf8 {
    /** The most bytes that a character takes. */
    public static final int WIDEST = 4;

    private Utf8() {}

    /** Returns how many bytes a character takes. */
    public static int width(int codePoint) {
        return codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : WIDEST;
    }

    /** Returns the character that starts at an index. */
    public static int codePointAt(byte[] bytes, int index) {
        int lead = bytes[index];
        return lead >= 0 ? lead : assemble(bytes, index, lead & 0xFF);
    }

    /** Returns the character that ends just before an index. */
    public static int codePointBefore(byte[] bytes, int index) {
        int start = index - 1;
        while ((bytes[start] & 0xC0) == 0x80) {
            start--;
        }
        return codePointAt(bytes, start);
    }

    /** Writes a character, and returns the index after it. */
    public static int put(int codePoint, byte[] bytes, int index) {
        int width = width(codePoint);
        int rest = codePoint;
        for (int i = width - 1; i > 0; i--, rest >>= 6) {
            bytes[index + i] = (byte) (0x80 | (rest & 0x3F));
        }
        bytes[index] = (byte) (width == 1 ? rest : (0xFF00 >> width) | rest);
        return index + width;
    }

    /** Returns a range of bytes as a string, or null unless it is strict UTF-8. The JDK would put U+FFFD for bad bytes. */
    public static @Nullable String decode(byte[] bytes, int from, int to) {
        Utf8Text text = Utf8Text.of(bytes, from, to);
        return text == null ? null : text.toString();
    }

    /** Returns the index of the first byte that starts no character of strict UTF-8, or -1. */
    public static int firstInvalid(byte[] bytes, int from, int to) {
        long found = Utf8Text.survey(bytes, from, to);
        return found < 0 ? (int) ~found : -1;
    }

    /** Returns the character that starts with a byte beyond ASCII, or -1 unless it is strict UTF-8 and ends in time. */
    static int checkedCodePointAt(byte[] bytes, int index, int to) {
        int lead = bytes[index] & 0xFF;
        int width = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : WIDEST;
        if (lead < 0xC2 || lead > 0xF4 || index + width > to) {
            return -1;
        }
        // Each later byte must be from 0x80 to 0xBF. These three cover them all, whatever the width.
        if (bytes[index + 1] >= -64 || bytes[index + width / 2] >= -64 || bytes[index + width - 1] >= -64) {
            return -1;
        }
        int c = assemble(bytes, index, lead);
        boolean surrogate = c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE;
        return width(c) != width || surrogate || c > Character.MAX_CODE_POINT ? -1 : c;
    }

    private static int assemble(byte[] bytes, int index, int lead) {
        int two = lead << 6 | (bytes[index + 1] & 0x3F);
        if (lead < 0xE0) {
            return two & 0x7FF;
        }
        int three = two << 6 | (bytes[index + 2] & 0x3F);
        return lead < 0xF0 ? three & 0xFFFF : (three << 6 | (bytes[index + 3] & 0x3F)) & 0x1FFFFF;
    }
}

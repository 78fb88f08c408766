package dev.assay.spi.format.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** Strict UTF-8. The JDK puts U+FFFD for bad bytes and Jackson lets some through; either would change a score. */
public final class Utf8 {
    private Utf8() {}

    /** Returns the text, or null if the bytes are not UTF-8. */
    public static @Nullable String decode(byte[] bytes, int from, int to) {
        String text = new String(bytes, from, to - from, UTF_8);
        return text.indexOf('\uFFFD') < 0 || firstInvalid(bytes, from, to) < 0 ? text : null;
    }

    /** Returns the index of the first byte that starts no valid sequence, or -1. */
    public static int firstInvalid(byte[] bytes, int from, int to) {
        int i = ByteSearch.nonAscii(bytes, from, to);
        while (i < to) {
            int length = sequenceLength(bytes, i, to);
            if (length == 0) {
                return i;
            }
            i = ByteSearch.nonAscii(bytes, i + length, to);
        }
        return -1;
    }

    private static int sequenceLength(byte[] bytes, int start, int to) {
        int lead = bytes[start] & 0xFF;
        int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        if (lead < 0xC2 || lead > 0xF4 || start + length > to) {
            return 0;
        }
        // The second byte's range rules out overlong forms, surrogates and anything past U+10FFFF.
        int second = bytes[start + 1] & 0xFF;
        boolean valid = second >= (lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80)
                && second <= (lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF);
        for (int i = 2; i < length; i++) {
            valid &= (bytes[start + i] & 0xC0) == 0x80;
        }
        return valid ? length : 0;
    }
}

package dev.assay.metrics.text.internal;

import dev.assay.api.Utf8Text;

/** Knows the scripts that put no spaces between words: Han, kana, Thai, Lao, Khmer and Myanmar. */
public final class Scripts {
    /** What a text's spaces set apart. */
    public enum Spacing {
        WORDS,
        /** A word with its particles and endings. */
        KOREAN,
        NONE
    }

    private static final int FIRST = 0x0E00;
    private static final int SAMPLES = 8;

    private Scripts() {}

    /** Tells by block, so the caller decides whether the character is a letter at all. */
    public static boolean isUnspaced(int c) {
        if (c < 0x2E80) {
            return (c >= FIRST && c <= 0x0EFF) || (c >= 0x1000 && c <= 0x109F) || (c >= 0x1780 && c <= 0x17FF);
        }
        return c <= 0x30FF
                || (c >= 0x31F0 && c <= 0x31FF)
                || (c >= 0x3400 && c <= 0x9FFF)
                || (c >= 0xA9E0 && c <= 0xA9FF)
                || (c >= 0xAA60 && c <= 0xAA7F)
                || (c >= 0xF900 && c <= 0xFAFF)
                || (c >= 0xFF66 && c <= 0xFF9F)
                || (c >= 0x1AFF0 && c <= 0x1B16F)
                || (c >= 0x20000 && c <= 0x3CFFF);
    }

    /** Returns a text to take characters from, which is empty if it surely has none of these scripts, or Korean. */
    static String toSample(Utf8Text text) {
        return text.mayHave(FIRST, 0x17FF) || text.mayHave(0x2E80, Character.MAX_CODE_POINT) ? text.toString() : "";
    }

    /** Judges a text by a few evenly spread characters. */
    public static Spacing of(Utf8Text bytes) {
        String text = toSample(bytes);
        int samples = Math.min(SAMPLES, text.length());
        int unspaced = 0;
        int hangul = 0;
        for (int i = 0; i < samples; i++) {
            char c = text.charAt(text.length() / samples * i);
            if (c >= FIRST) {
                unspaced += isUnspaced(c) ? 1 : 0;
                hangul += c >= 0xAC00 && c <= 0xD7A3 ? 1 : 0;
            }
        }
        if (unspaced > 1 && 2 * unspaced >= samples) {
            return Spacing.NONE;
        }
        return hangul > 1 && 2 * hangul >= samples ? Spacing.KOREAN : Spacing.WORDS;
    }
}

package dev.assay.metrics.text.internal;

/** A text at one byte for each character, eight to a long, so that a word can be read with no loop. */
final class Spelling {
    /** Stands for U+00FF and all above. */
    private static final int WIDE = 0xFF;

    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private long[] packed = new long[1024];

    /** The characters may be read up to seven places past the length. */
    void load(char[] chars, int length) {
        int groups = (length + 7) / 8;
        if (groups + 2 > packed.length) {
            packed = new long[Math.max(groups + 2, 2 * packed.length)];
        }
        for (int group = 0; group < groups; group++) {
            packed[group] = pack(chars, 8 * group) | pack(chars, 8 * group + 4) << 32;
        }
    }

    /** Returns the eight bytes from an index, the first lowest. Those past the text's end are arbitrary. */
    long at(int index) {
        int shift = 8 * index;
        return packed[index >>> 3] >>> shift | packed[(index >>> 3) + 1] << 1 << ~shift;
    }

    /** Returns 0 unless one of the bytes fails to tell its character. */
    static long wideBytes(long bytes) {
        return (~bytes - LOW_BITS) & bytes & HIGH_BITS;
    }

    private static long pack(char[] chars, int from) {
        int a = chars[from];
        int b = chars[from + 1];
        int c = chars[from + 2];
        int d = chars[from + 3];
        return (narrow(a) | narrow(b) << 8 | narrow(c) << 16 | narrow(d) << 24) & 0xFFFFFFFFL;
    }

    private static int narrow(int c) {
        return (c | (WIDE - c) >> 31) & WIDE;
    }
}

package dev.assay.metrics.text.internal;

import java.util.Arrays;

/**
 * Gives each distinct word a small id, counting from 0, without making a string of it.
 *
 * <p>A key is two longs. For a word of up to 15 Latin-1 characters they hold the word itself and its length. For any
 * other they hold a hash and, made negative, where its characters are in a pool.
 */
final class Vocabulary implements Numbering {
    private static final int EXACT_LENGTH = 15;
    private static final int TOKENS_AT_ONCE = 128;
    private static final long[] FIRST_BYTES = masks(0);
    private static final long[] LATER_BYTES = masks(8);

    private final boolean mostlyKnown;

    /** By slot: a word's entry, which is its id plus 1, or 0 where there is none. */
    private int[] table = new int[2048];

    // By entry. The frequent words come early, and so share a few lines of the processor's cache.
    private long[] keys = new long[2 * 512];
    private int[] slots = new int[512];

    private int size;
    private char[] pool = new char[4096];
    private int poolSize;

    /** {@code mostlyKnown} says that words are kept from row to row, so that a new one is rare. */
    Vocabulary(boolean mostlyKnown) {
        this.mostlyKnown = mostlyKnown;
    }

    @Override
    public int size() {
        return size;
    }

    /** The words to forget came last, so no other word's probe passes through their slots. */
    @Override
    public void truncate(int firstId) {
        for (int entry = size; entry > firstId; entry--) {
            if (keys[2 * entry + 1] < 0) {
                poolSize = poolStart(keys[2 * entry + 1]);
            }
            table[slots[entry]] = 0;
        }
        size = firstId;
    }

    @Override
    public int[] intern(Tokens tokens) {
        int[] words = new int[tokens.count()];
        Spelling spelling = tokens.spelling();
        for (int first = 0; first < words.length; first += TOKENS_AT_ONCE) {
            if (size + TOKENS_AT_ONCE >= slots.length) {
                grow();
            }
            intern(tokens, spelling, first, Math.min(words.length, first + TOKENS_AT_ONCE), words);
        }
        return words;
    }

    private void intern(Tokens tokens, Spelling spelling, int first, int end, int[] words) {
        int[] bounds = tokens.bounds;
        for (int i = first; i < end; i++) {
            int start = bounds[2 * i];
            int length = bounds[2 * i + 1] - start;
            long low = spelling.at(start) & FIRST_BYTES[length & EXACT_LENGTH];
            long high = spelling.at(start + 8) & LATER_BYTES[length & EXACT_LENGTH];
            words[i] = (Spelling.wideBytes(low) | Spelling.wideBytes(high) | (length & ~EXACT_LENGTH)) == 0
                    ? internExact(low, high | (long) length << 56)
                    : internInexact(tokens.chars(start, start + length), start, start + length);
        }
    }

    private int internExact(long low, long high) {
        int slot = home(low, high);
        int entry = table[slot];
        if (mostlyKnown && keys[2 * entry] == low && keys[2 * entry + 1] == high) {
            return entry - 1;
        }
        // Within one row, whether a word is new cannot be predicted, so nothing here branches on it.
        while ((nonZero(entry) & nonZero((keys[2 * entry] ^ low) | (keys[2 * entry + 1] ^ high))) != 0) {
            slot = (slot + 1) & (table.length - 1);
            entry = table[slot];
        }
        int isNew = nonZero(entry) ^ 1;
        size += isNew;
        return place(entry | (size & -isNew), slot, low, high);
    }

    private int internInexact(char[] chars, int start, int end) {
        long hash = 0;
        for (int i = start; i < end; i++) {
            hash = (hash + chars[i]) * 0x100000001B3L;
        }
        int slot = home(hash, -1);
        for (; table[slot] != 0; slot = (slot + 1) & (table.length - 1)) {
            long high = keys[2 * table[slot] + 1];
            if (keys[2 * table[slot]] == hash
                    && high < 0
                    && Arrays.equals(pool, poolStart(high), (int) high, chars, start, end)) {
                return table[slot] - 1;
            }
        }
        int poolEnd = poolSize + end - start;
        if (poolEnd > pool.length) {
            pool = Arrays.copyOf(pool, poolEnd + poolEnd / 2);
        }
        System.arraycopy(chars, start, pool, poolSize, end - start);
        long where = Long.MIN_VALUE | (long) poolSize << 32 | poolEnd;
        poolSize = poolEnd;
        return place(++size, slot, hash, where);
    }

    private static int poolStart(long high) {
        return (int) (high >>> 32) & Integer.MAX_VALUE;
    }

    /** Returns the word's id. */
    private int place(int entry, int slot, long low, long high) {
        keys[2 * entry] = low;
        keys[2 * entry + 1] = high;
        slots[entry] = slot;
        table[slot] = entry;
        return entry - 1;
    }

    private int home(long low, long high) {
        long hash = (low ^ (high * 0xC2B2AE3D27D4EB4FL)) * 0x9E3779B97F4A7C15L;
        return (int) (((hash >>> 32) * table.length) >>> 32);
    }

    private void grow() {
        table = new int[2 * table.length];
        keys = Arrays.copyOf(keys, 2 * keys.length);
        slots = new int[2 * slots.length];
        for (int entry = 1; entry <= size; entry++) {
            int slot = home(keys[2 * entry], Math.max(-1, keys[2 * entry + 1]));
            while (table[slot] != 0) {
                slot = (slot + 1) & (table.length - 1);
            }
            table[slot] = entry;
            slots[entry] = slot;
        }
    }

    private static int nonZero(long value) {
        return (int) ((value | -value) >>> 63);
    }

    /** For each length, the bits of the eight bytes from an offset that a word of that length covers. */
    private static long[] masks(int offset) {
        long[] masks = new long[EXACT_LENGTH + 1];
        for (int length = offset; length < masks.length; length++) {
            masks[length] = length - offset >= 8 ? -1 : (1L << (8 * (length - offset))) - 1;
        }
        return masks;
    }
}

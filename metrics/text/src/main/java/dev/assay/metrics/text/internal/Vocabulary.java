package dev.assay.metrics.text.internal;

import java.util.Arrays;

/**
 * Gives each distinct word a small id, counting from 0, without making a string of it.
 *
 * <p>A key is two longs. For a word of up to 15 bytes they hold the word itself and its length. For a longer one they
 * hold a hash and, made negative, where its bytes are in a pool.
 */
final class Vocabulary implements Numbering {
    private static final int EXACT_LENGTH = 15;
    private static final int TOKENS_AT_ONCE = 128;
    private static final long[] FIRST_BYTES = masks(0);
    private static final long[] LATER_BYTES = masks(8);

    /** By slot: a word's entry, which is its id plus 1, or 0 where there is none. */
    private int[] table = new int[2048];

    // By entry. The frequent words come early, and so share a few lines of the processor's cache.
    private long[] keys = new long[2 * 512];
    private int[] slots = new int[512];

    private int size;
    private byte[] pool = new byte[4096];
    private int poolSize;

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

        for (int first = 0; first < words.length; first += TOKENS_AT_ONCE) {
            if (size + TOKENS_AT_ONCE >= slots.length) {
                grow();
            }
            intern(tokens.bytes, tokens.bounds, first, Math.min(words.length, first + TOKENS_AT_ONCE), words);
        }
        return words;
    }

    /** Within one row, whether a word is new cannot be predicted, so nothing here branches on it. */
    private void intern(byte[] text, int[] bounds, int first, int end, int[] words) {
        int[] table = this.table;
        long[] keys = this.keys;
        int[] slots = this.slots;
        int size = this.size;
        for (int i = first; i < end; i++) {
            int start = bounds[2 * i];
            int length = bounds[2 * i + 1] - start;
            if (length > EXACT_LENGTH) {
                this.size = size;
                words[i] = internLong(text, start, start + length);
                size = this.size;
                continue;
            }
            long low = (long) Tokens.LONGS.get(text, start) & FIRST_BYTES[length];
            long high = ((long) Tokens.LONGS.get(text, start + 8) & LATER_BYTES[length]) | (long) length << 56;
            int slot = home(low, high);
            int entry = table[slot];
            while ((((keys[2 * entry] ^ low) | (keys[2 * entry + 1] ^ high)) & -entry >> 31) != 0) {
                slot = (slot + 1) & (table.length - 1);
                entry = table[slot];
            }
            int ifNew = (entry - 1) >> 31;
            size -= ifNew;
            entry |= size & ifNew;
            keys[2 * entry] = low;
            keys[2 * entry + 1] = high;
            slots[entry] = slot;
            table[slot] = entry;
            words[i] = entry - 1;
        }
        this.size = size;
    }

    private int internLong(byte[] text, int start, int end) {
        long hash = (long) Tokens.LONGS.get(text, end - 8);
        for (int i = start; i < end - 8; i += 8) {
            hash = (Long.rotateLeft(hash, 29) ^ (long) Tokens.LONGS.get(text, i)) * 0x9E3779B97F4A7C15L;
        }
        int slot = home(hash, -1);
        for (; table[slot] != 0; slot = (slot + 1) & (table.length - 1)) {
            long high = keys[2 * table[slot] + 1];
            if (keys[2 * table[slot]] == hash
                    && high < 0
                    && Arrays.equals(pool, poolStart(high), (int) high, text, start, end)) {
                return table[slot] - 1;
            }
        }
        int poolEnd = poolSize + end - start;
        if (poolEnd > pool.length) {
            pool = Arrays.copyOf(pool, poolEnd + poolEnd / 2);
        }
        System.arraycopy(text, start, pool, poolSize, end - start);
        size++;
        keys[2 * size] = hash;
        keys[2 * size + 1] = Long.MIN_VALUE | (long) poolSize << 32 | poolEnd;
        slots[size] = slot;
        table[slot] = size;
        poolSize = poolEnd;
        return size - 1;
    }

    private static int poolStart(long high) {
        return (int) (high >>> 32) & Integer.MAX_VALUE;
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

    /** For each length, the bits of the eight bytes from an offset that a word of that length covers. */
    private static long[] masks(int offset) {
        long[] masks = new long[EXACT_LENGTH + 1];
        for (int length = offset; length < masks.length; length++) {
            masks[length] = length - offset >= 8 ? -1 : (1L << (8 * (length - offset))) - 1;
        }
        return masks;
    }
}

package dev.assay.metrics.text.internal;

import java.util.Arrays;

/** Gives each distinct word a small id, counting from 0, without making a string of it. */
final class Vocabulary {
    /** Up to this many Latin-1 characters fit a key as digits in base 257, so that the key is the word. */
    private static final int EXACT_LENGTH = 7;

    private long[] keys = new long[1 << 10];
    private int[] ids = new int[1 << 10];
    private char[] pool = new char[1 << 12];
    private int[] offsets = new int[1 << 9];
    private int size;

    int size() {
        return size;
    }

    int characters() {
        return offsets[size];
    }

    void clear() {
        Arrays.fill(keys, 0);
        size = 0;
    }

    String word(int id) {
        return new String(pool, offsets[id], offsets[id + 1] - offsets[id]);
    }

    int intern(char[] chars, int start, int end) {
        long key = 0;
        int bits = 0;
        for (int i = start; i < end; i++) {
            key = key * 257 + chars[i] + 1;
            bits |= chars[i];
        }
        // A negative key is only a hash, and the characters decide.
        if (end - start > EXACT_LENGTH || bits > 0xFF) {
            key |= Long.MIN_VALUE;
        }
        int mask = keys.length - 1;
        int slot = spread(key) & mask;
        for (; keys[slot] != 0; slot = (slot + 1) & mask) {
            if (keys[slot] == key && (key > 0 || holds(ids[slot], chars, start, end))) {
                return ids[slot];
            }
        }
        return insert(slot, key, chars, start, end);
    }

    private boolean holds(int id, char[] chars, int start, int end) {
        return Arrays.equals(pool, offsets[id], offsets[id + 1], chars, start, end);
    }

    private int insert(int slot, long key, char[] chars, int start, int end) {
        int id = size++;
        int used = offsets[id] + end - start;
        if (size == offsets.length) {
            offsets = Arrays.copyOf(offsets, 2 * size);
        }
        if (used > pool.length) {
            pool = Arrays.copyOf(pool, Math.max(used, 2 * pool.length));
        }
        System.arraycopy(chars, start, pool, offsets[id], end - start);
        offsets[size] = used;
        keys[slot] = key;
        ids[slot] = id;
        if (2 * size > keys.length) {
            rehash();
        }
        return id;
    }

    private void rehash() {
        long[] oldKeys = keys;
        int[] oldIds = ids;
        keys = new long[2 * oldKeys.length];
        ids = new int[keys.length];
        int mask = keys.length - 1;
        for (int old = 0; old < oldKeys.length; old++) {
            if (oldKeys[old] != 0) {
                int slot = spread(oldKeys[old]) & mask;
                while (keys[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                keys[slot] = oldKeys[old];
                ids[slot] = oldIds[old];
            }
        }
    }

    private static int spread(long key) {
        return (int) ((key * 0x9E3779B97F4A7C15L) >>> 36);
    }
}

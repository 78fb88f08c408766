package dev.assay.metrics.mecab;

import java.nio.ByteBuffer;

/**
 * A {@code .dic} file: a double-array trie over UTF-8, and the entries that its words lead to. An entry is one reading
 * of a word. Its cost after another depends on its own left id and the other's right id.
 */
final class Lexicon {
    static final int NONE = -1;

    private static final int HEADER_BYTES = 72;
    private static final int TRIE_BYTES_AT = 24;
    private static final int ENTRY_BYTES_AT = 28;

    /** Pairs of base and check. A state is a base, and owns the pairs whose check is that base. */
    private final int[] trie;

    /** Two longs for each entry. The first holds its left id, right id, part of speech and cost, in 16 bits each. */
    private final long[] entries;

    Lexicon(ByteBuffer file) {
        trie = new int[file.getInt(TRIE_BYTES_AT) / Integer.BYTES];
        entries = new long[file.getInt(ENTRY_BYTES_AT) / Long.BYTES];
        file.position(HEADER_BYTES).asIntBuffer().get(trie);
        file.position(HEADER_BYTES + trie.length * Integer.BYTES).asLongBuffer().get(entries);
    }

    /** Returns the size of the header, trie and entries, or of the file if it is shorter. The rest is never read. */
    static int bytesUsed(ByteBuffer file) {
        if (file.limit() < HEADER_BYTES) {
            return file.limit();
        }
        long used = HEADER_BYTES
                + Integer.toUnsignedLong(file.getInt(TRIE_BYTES_AT))
                + Integer.toUnsignedLong(file.getInt(ENTRY_BYTES_AT));
        return (int) Math.min(used, file.limit());
    }

    int root() {
        return trie[0];
    }

    /** Returns the state after one more character, or {@link #NONE} if no word continues with it. */
    int next(int state, int c) {
        int laterBytes = c < 0x80 ? 0 : c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
        int octet = laterBytes == 0 ? c : (0xFF80 >> laterBytes & 0xFF) | c >> (6 * laterBytes);
        for (int at = state; ; laterBytes--) {
            int pair = 2 * (at + octet + 1);
            if (trie[pair + 1] != at) {
                return NONE;
            }
            at = trie[pair];
            if (laterBytes == 0) {
                return at;
            }
            octet = 0x80 | (c >> (6 * (laterBytes - 1)) & 0x3F);
        }
    }

    /** Returns the entries of the word that ends in a state, for {@link #first} and {@link #count}, or else 0. */
    int entriesAt(int state) {
        return trie[2 * state + 1] == state && trie[2 * state] < 0 ? ~trie[2 * state] : 0;
    }

    /** Returns a word's entries, or 0. */
    int find(String word) {
        int state = root();
        for (int i = 0; i < word.length() && state != NONE; i = word.offsetByCodePoints(i, 1)) {
            state = next(state, word.codePointAt(i));
        }
        return state == NONE ? 0 : entriesAt(state);
    }

    long entry(int index) {
        return entries[2 * index];
    }

    static int first(int entries) {
        return entries >>> 8;
    }

    static int count(int entries) {
        return entries & 0xFF;
    }

    static int leftId(long entry) {
        return (char) entry;
    }

    static int rightId(long entry) {
        return (char) (entry >>> 16);
    }

    static int partOfSpeech(long entry) {
        return (char) (entry >>> 32);
    }

    static int cost(long entry) {
        return (int) (entry >> 48);
    }
}

package dev.assay.internal.trec;

/** Splits lines of a TREC file into words, one line at a time. */
final class TrecLine {
    private static final int MOST_WORDS = 6;
    private static final byte[] IS_WORD = wordBytes();

    /** Each word's start and end in turn. */
    private final int[] bounds = new int[2 * MOST_WORDS + 1];

    private int boundCount;

    static boolean isWord(byte b) {
        return IS_WORD[b & 0xFF] != 0;
    }

    /** Splits the line that starts at an index and ends in a line feed, and returns where the next starts. */
    int split(byte[] bytes, int start) {
        int count = 0;
        int previous = 0;
        int i = start;
        // Writes a bound at every byte, and keeps it only at a change: where a word ends cannot be predicted.
        for (; bytes[i] != '\n' && count < 2 * MOST_WORDS; i++) {
            int word = IS_WORD[bytes[i] & 0xFF];
            bounds[count] = i;
            count += word ^ previous;
            previous = word;
        }
        bounds[count] = i;
        boundCount = count + previous;
        while (bytes[i] != '\n') {
            i++;
        }
        return i + 1;
    }

    /** Returns how many words the line has, up to six. */
    int words() {
        return boundCount / 2;
    }

    int start(int word) {
        return bounds[2 * word];
    }

    int end(int word) {
        return bounds[2 * word + 1];
    }

    private static byte[] wordBytes() {
        byte[] isWord = new byte[256];
        for (int b = 0; b < isWord.length; b++) {
            isWord[b] = (byte) (b == ' ' || (b >= '\t' && b <= '\r') ? 0 : 1);
        }
        return isWord;
    }
}

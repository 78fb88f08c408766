package dev.assay.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** The texts in some UTF-8, each ended by a zero byte. They are decoded on demand, and so by the threads that score. */
final class Items {
    private final byte[] bytes;
    private final int[] starts;

    Items(byte[] bytes) {
        int[] found = new int[8];
        int count = 0;
        for (int i = 0; i < bytes.length; i++) {
            if (bytes[i] == 0) {
                if (++count == found.length) {
                    found = Arrays.copyOf(found, 2 * count);
                }
                found[count] = i + 1;
            }
        }
        this.bytes = bytes;
        this.starts = found;
    }

    String get(int index) {
        return new String(bytes, starts[index], starts[index + 1] - 1 - starts[index], UTF_8);
    }

    byte[] bytes(int index) {
        return Arrays.copyOfRange(bytes, starts[index], starts[index + 1] - 1);
    }
}

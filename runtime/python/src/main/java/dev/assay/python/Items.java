package dev.assay.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.AbstractList;
import java.util.Arrays;

/** The texts in some UTF-8, each ended by a zero byte. They are decoded on demand, and so by the threads that score. */
final class Items extends AbstractList<String> {
    private final byte[] bytes;
    private final int[] starts;
    private final int size;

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
        this.size = count;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public String get(int index) {
        return new String(bytes, starts[index], starts[index + 1] - 1 - starts[index], UTF_8);
    }

    byte[] bytes(int index) {
        return Arrays.copyOfRange(bytes, starts[index], starts[index + 1] - 1);
    }
}

package dev.assay.internal.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.spi.format.support.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A workbook's distinct texts. Any cell may name any of them, so they stay in memory, as UTF-8 end to end. */
final class SharedStrings {
    private static final int BLOCK = 1 << 16;

    private final List<byte[]> blocks = new ArrayList<>();

    /** Text i runs from {@code bounds[i]} up to {@code bounds[i + 1]}. */
    private int[] bounds = new int[1024];

    private int size;

    void read(Archive archive, String path) throws IOException {
        long most = Limits.heldBytes();
        try (Part part = archive.part(path)) {
            while (part.find("si")) {
                byte[] bytes = part.richText().getBytes(UTF_8);
                if (bounds[size] + bytes.length + 4L * bounds.length > most) {
                    throw Limits.holdsTooMuch("the texts of " + archive.name, "Save it as CSV, or raise the heap.");
                }
                add(bytes);
            }
        }
    }

    int size() {
        return size;
    }

    String get(int index) {
        byte[] bytes = new byte[bounds[index + 1] - bounds[index]];
        for (int done = 0, count; done < bytes.length; done += count) {
            int at = bounds[index] + done;
            count = Math.min(bytes.length - done, BLOCK - at % BLOCK);
            System.arraycopy(blocks.get(at / BLOCK), at % BLOCK, bytes, done, count);
        }
        return new String(bytes, UTF_8);
    }

    private void add(byte[] bytes) {
        for (int done = 0, count; done < bytes.length; done += count) {
            int at = bounds[size] + done;
            if (at / BLOCK == blocks.size()) {
                blocks.add(new byte[BLOCK]);
            }
            count = Math.min(bytes.length - done, BLOCK - at % BLOCK);
            System.arraycopy(bytes, done, blocks.get(at / BLOCK), at % BLOCK, count);
        }
        if (size + 1 == bounds.length) {
            bounds = Arrays.copyOf(bounds, size + size / 2);
        }
        bounds[size + 1] = bounds[size] + bytes.length;
        size++;
    }
}

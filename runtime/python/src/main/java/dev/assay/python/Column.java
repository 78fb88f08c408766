package dev.assay.python;

import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An item for each row, in blocks, as {@code _blocks.py} packs them: each item's length, and then all their bytes. A block
 * that Python holds is fetched when it is read, and dropped if memory runs low.
 */
final class Column {
    /** Makes a value of a range of bytes. */
    interface Decoder<T> {
        T decode(byte[] bytes, int from, int to);
    }

    private final Block[] blocks;
    /** The first row of each block, and then the number of rows. */
    private final int[] starts;

    /** No block is empty. */
    Column(List<Long> counts, Supplier<Supplier<byte[]>> nextPart) {
        blocks = new Block[counts.size()];
        starts = new int[counts.size() + 1];
        for (int i = 0; i < blocks.length; i++) {
            blocks[i] = new Block(counts.get(i).intValue(), nextPart.get());
            starts[i + 1] = starts[i] + blocks[i].rows;
        }
    }

    int size() {
        return starts[blocks.length];
    }

    /** Items are decoded on demand, and so by the threads that score. */
    <T> T get(int row, Decoder<T> decoder) {
        int found = Arrays.binarySearch(starts, row);
        int block = found >= 0 ? found : -found - 2;
        Items items = blocks[block].items();
        int index = row - starts[block];
        return decoder.decode(items.bytes, items.offsets[index], items.offsets[index + 1]);
    }

    private static final class Items {
        final byte[] bytes;
        final int[] offsets;

        Items(byte[] bytes, int count) {
            this.bytes = bytes;
            offsets = new int[count + 1];
            offsets[0] = Integer.BYTES * count;
            ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).asIntBuffer().get(offsets, 1, count);
            for (int i = 0; i < count; i++) {
                offsets[i + 1] += offsets[i];
            }
        }
    }

    private static final class Block {
        final int rows;
        private final Supplier<byte[]> part;
        private volatile SoftReference<@Nullable Items> kept = new SoftReference<>(null);

        Block(int rows, Supplier<byte[]> part) {
            this.rows = rows;
            this.part = part;
        }

        Items items() {
            Items items = kept.get();
            return items != null ? items : fetch();
        }

        private synchronized Items fetch() {
            Items items = kept.get();
            if (items == null) {
                items = new Items(part.get(), rows);
                kept = new SoftReference<>(items);
            }
            return items;
        }
    }
}

package dev.assay.python;

import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An item for each row, in blocks. A block that Python holds is fetched when it is read, and dropped if memory runs low. */
final class Column {
    private final Block[] blocks;
    /** The first row of each block, and then the number of rows. */
    private final int[] starts;

    /** No block is empty. */
    Column(List<Long> counts, Supplier<Supplier<byte[]>> nextPart) {
        blocks = new Block[counts.size()];
        starts = new int[counts.size() + 1];
        for (int i = 0; i < blocks.length; i++) {
            blocks[i] = new Block(nextPart.get());
            starts[i + 1] = starts[i] + counts.get(i).intValue();
        }
    }

    int size() {
        return starts[blocks.length];
    }

    String text(int row) {
        int block = blockOf(row);
        return blocks[block].items().get(row - starts[block]);
    }

    byte[] bytes(int row) {
        int block = blockOf(row);
        return blocks[block].items().bytes(row - starts[block]);
    }

    private int blockOf(int row) {
        int found = Arrays.binarySearch(starts, row);
        return found >= 0 ? found : -found - 2;
    }

    private static final class Block {
        private final Supplier<byte[]> part;
        private volatile SoftReference<@Nullable Items> kept = new SoftReference<>(null);

        Block(Supplier<byte[]> part) {
            this.part = part;
        }

        Items items() {
            Items items = kept.get();
            return items != null ? items : fetch();
        }

        private synchronized Items fetch() {
            Items items = kept.get();
            if (items == null) {
                items = new Items(part.get());
                kept = new SoftReference<>(items);
            }
            return items;
        }
    }
}

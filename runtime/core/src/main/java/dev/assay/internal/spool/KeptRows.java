package dev.assay.internal.spool;

import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.support.ParsedRow;
import dev.assay.spi.format.support.Spool;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;

/** Rows in a temporary file, found by number. The heap holds 8 to 16 bytes for each. */
public class KeptRows implements Closeable {
    /**
     * A row that was read back.
     *
     * @param number counts the rows in the order in which they were added, from 0
     * @param bytes about how much it holds
     */
    public record Kept(int number, Object id, ParsedRow parsed, int bytes) {}

    private final Spool spool;
    private final RowCodec codec = new RowCodec();
    private long[] offsets = new long[16];
    private int size;

    /** {@code among} says about how many of these are open at once. */
    public KeptRows(int among) {
        spool = new Spool(among);
    }

    /** Returns how many rows were added. */
    public final int size() {
        return size;
    }

    /** Returns the row's number. */
    public int add(Object id, String place, RawRow row) throws IOException {
        if (size == offsets.length) {
            offsets = Arrays.copyOf(offsets, 2 * size);
        }
        offsets[size] = spool.size();
        spool.append(codec.encode(id, place, row));
        return size++;
    }

    public final Kept get(int number) throws IOException {
        byte[] bytes = new byte[(int) ((number + 1 == size ? spool.size() : offsets[number + 1]) - offsets[number])];
        spool.read(offsets[number], bytes, 0, bytes.length);
        ByteBuffer in = ByteBuffer.wrap(bytes);
        Object id = Objects.requireNonNull(codec.decode(in));
        String place = String.valueOf(codec.decode(in));
        return new Kept(number, id, new ParsedRow(codec.decodeRow(in), null, () -> place), bytes.length);
    }

    @Override
    public final void close() throws IOException {
        spool.close();
    }
}

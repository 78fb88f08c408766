package dev.assay.internal.spool;

import dev.assay.api.BadRowException;
import dev.assay.internal.rows.Limits;
import dev.assay.internal.rows.RawRow;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Rows in a temporary file, found by id. The heap holds 24 to 48 bytes for each, however long its id and texts. */
public final class RowsById implements Closeable {
    /**
     * A row that was read back.
     *
     * @param number counts the rows in the order in which they were added, from 0
     * @param bytes about how much it holds
     */
    public record Kept(int number, Object id, String place, RawRow row, int bytes) {}

    private static final int NONE = -1;
    private static final int TAKEN = -2;

    private final Spool spool = new Spool();
    private final RowCodec codec = new RowCodec();

    /** No file can be made to collide in every run. It changes no result. */
    private final long seed = ThreadLocalRandom.current().nextLong();

    private long[] offsets = new long[16];
    private int[] hashes = new int[16];

    /** A chained hash table that keeps the rows' order: each bucket's first and last row, and each row's successor. */
    private int[] first = new int[0];

    private int[] last = new int[0];
    private int[] next = new int[16];
    private int size;

    public RowsById() {
        rehash();
    }

    /** Returns how many rows were added. */
    public int size() {
        return size;
    }

    public void add(Object id, String place, RawRow row) throws IOException {
        if (size == offsets.length) {
            offsets = Arrays.copyOf(offsets, 2 * size);
            hashes = Arrays.copyOf(hashes, 2 * size);
            next = Arrays.copyOf(next, 2 * size);
            rehash();
        }
        offsets[size] = spool.size();
        hashes[size] = hash(plain(id));
        spool.append(codec.encode(id, place, row));
        link(size++);
    }

    public Kept get(int number) throws IOException {
        byte[] bytes = new byte[(int) ((number + 1 == size ? spool.size() : offsets[number + 1]) - offsets[number])];

        spool.read(offsets[number], bytes, 0, bytes.length);
        ByteBuffer in = ByteBuffer.wrap(bytes);
        Object id = Objects.requireNonNull(codec.decode(in));
        return new Kept(number, id, String.valueOf(codec.decode(in)), codec.decodeRow(in), bytes.length);
    }

    /**
     * Returns the rows with an id, in their order. Tables turn {@code 7} into {@code 7.0} and {@code 007} into {@code 7},
     * so where no row spells a whole number the same, those count that all spell it in one other way.
     *
     * @throws BadRowException if they are more than a row may have references
     */
    public List<Kept> find(Object id) throws IOException {
        String plain = plain(id);
        int hash = hash(plain);
        List<Kept> same = new ArrayList<>(1);
        List<Kept> alike = new ArrayList<>(0);
        long bytes = 0;
        for (int row = first[bucket(hash)]; row != NONE; row = next[row]) {
            Kept kept = hashes[row] == hash ? get(row) : null;
            if (kept == null || !plain(kept.id()).equals(plain)) {
                continue;
            }
            (spelling(kept.id()).equals(spelling(id)) ? same : alike).add(kept);
            bytes += kept.bytes();
            if (same.size() + alike.size() > Limits.REFERENCES || bytes > 2L * Limits.ROW_BYTES) {
                throw new BadRowException(
                        "the rows with the id " + id + " pass the limit of " + Limits.REFERENCES
                                + " references, or of a row's size. Name a column that tells rows apart with --column id=NAME.");
            }
        }
        boolean oneOtherWay = same.isEmpty()
                && alike.stream().map(kept -> spelling(kept.id())).distinct().count() == 1;
        return oneOtherWay ? alike : same;
    }

    /** Removes and returns the first row with exactly this id, or returns null. */
    public @Nullable Kept take(String id) throws IOException {
        int hash = hash(plain(id));
        int bucket = bucket(hash);
        for (int row = first[bucket], before = NONE; row != NONE; before = row, row = next[row]) {
            Kept kept = hashes[row] == hash ? get(row) : null;
            if (kept != null && kept.id().equals(id)) {
                setSuccessor(bucket, before, next[row]);
                last[bucket] = last[bucket] == row ? before : last[bucket];
                next[row] = TAKEN;
                return kept;
            }
        }
        return null;
    }

    public boolean wasTaken(int number) {
        return next[number] == TAKEN;
    }

    /** Returns whether two ids are the same, or spell one whole number. */
    public static boolean areAlike(Object one, Object other) {
        return plain(one).equals(plain(other));
    }

    @Override
    public void close() throws IOException {
        spool.close();
    }

    private static String spelling(Object id) {
        return id.toString().strip();
    }

    /** Drops a whole number's leading zeros and its {@code .0}. */
    private static String plain(Object id) {
        String text = spelling(id);
        int end = text.endsWith(".0") ? text.length() - 2 : text.length();
        int start = 0;
        for (int i = 0; i < end; i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return text;
            }
            start += start == i && i < end - 1 && text.charAt(i) == '0' ? 1 : 0;
        }
        return text.substring(start, end);
    }

    private int hash(String id) {
        long hash = seed;
        for (int i = 0; i < id.length(); i++) {
            hash = (hash ^ id.charAt(i)) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> 32;
        }
        return (int) hash;
    }

    private int bucket(int hash) {
        return hash & (first.length - 1);
    }

    private void rehash() {
        first = new int[offsets.length];
        Arrays.fill(first, NONE);
        last = first.clone();
        for (int row = 0; row < size; row++) {
            if (!wasTaken(row)) {
                link(row);
            }
        }
    }

    private void link(int row) {
        int bucket = bucket(hashes[row]);
        setSuccessor(bucket, last[bucket], row);
        last[bucket] = row;
        next[row] = NONE;
    }

    private void setSuccessor(int bucket, int row, int successor) {
        if (row == NONE) {
            first[bucket] = successor;
        } else {
            next[row] = successor;
        }
    }
}

package dev.assay.internal.spool;

import dev.assay.api.BadRowException;
import dev.assay.api.Message;
import dev.assay.internal.fields.Ids;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.support.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Rows in a temporary file, found by id. The heap holds 24 to 48 bytes for each, however long its id and texts. */
public final class RowsById extends KeptRows {
    private static final int NONE = -1;
    private static final int TAKEN = -2;

    /** No file can be made to collide in every run. It changes no result. */
    private final long seed = ThreadLocalRandom.current().nextLong();

    private int[] hashes = new int[16];

    /** A chained hash table that keeps the rows' order: each bucket's first and last row, and each row's successor. */
    private int[] first = new int[0];

    private int[] last = new int[0];
    private int[] next = new int[16];

    public RowsById(int among) {
        super(among);
        rehash();
    }

    @Override
    public int add(Object id, String place, RawRow row) throws IOException {
        if (size() == hashes.length) {
            hashes = Arrays.copyOf(hashes, 2 * size());
            next = Arrays.copyOf(next, 2 * size());
            rehash();
        }
        int number = super.add(id, place, row);
        hashes[number] = hash(Ids.plain(id));
        link(number);
        return number;
    }

    /**
     * Returns the rows with an id, in their order. A spreadsheet turns {@code 007} into {@code 7}, so
     * where no row spells a whole number the same, those count that all spell it in one other way.
     *
     * @throws BadRowException if they are more than a row may have references
     */
    public List<Kept> find(Object id) throws IOException {
        String plain = Ids.plain(id);
        int hash = hash(plain);
        List<Kept> same = new ArrayList<>(1);
        List<Kept> alike = new ArrayList<>(0);
        long bytes = 0;
        for (int row = first[bucket(hash)]; row != NONE; row = next[row]) {
            Kept kept = hashes[row] == hash ? get(row) : null;
            if (kept == null || !Ids.plain(kept.id()).equals(plain)) {
                continue;
            }
            (Ids.spelling(kept.id()).equals(Ids.spelling(id)) ? same : alike).add(kept);
            bytes += kept.bytes();
            int rows = same.size() + alike.size();
            if (rows > Limits.REFERENCES || (rows > 1 && bytes > 2L * Limits.ROW_BYTES)) {
                throw new BadRowException(Message.of(
                        "the rows with the id " + id + " pass the limit of " + Limits.REFERENCES,
                        " references, or of a row's size. Name a column that tells rows apart with ",
                        Message.setting("column", "id", "NAME"),
                        "."));
            }
        }
        boolean oneOtherWay = same.isEmpty()
                && alike.stream()
                                .map(kept -> Ids.spelling(kept.id()))
                                .distinct()
                                .count()
                        == 1;
        return oneOtherWay ? alike : same;
    }

    /** Removes and returns the first row with this id, or returns null. {@code loosely} ignores leading zeros. */
    public @Nullable Kept take(Object id, boolean loosely) throws IOException {
        int hash = hash(Ids.plain(id));
        int bucket = bucket(hash);
        for (int row = first[bucket], before = NONE; row != NONE; before = row, row = next[row]) {
            Kept kept = hashes[row] == hash ? get(row) : null;
            if (kept != null
                    && (loosely
                            ? Ids.areAlike(kept.id(), id)
                            : Ids.spelling(kept.id()).equals(Ids.spelling(id)))) {
                setSuccessor(bucket, before, next[row]);
                last[bucket] = last[bucket] == row ? before : last[bucket];
                next[row] = TAKEN;
                return kept;
            }
        }
        return null;
    }

    private int hash(String id) {
        return (int) Ids.hash(id, seed);
    }

    private int bucket(int hash) {
        return hash & (first.length - 1);
    }

    private void rehash() {
        first = new int[hashes.length];
        Arrays.fill(first, NONE);
        last = first.clone();
        for (int row = 0; row < size(); row++) {
            if (next[row] != TAKEN) {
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

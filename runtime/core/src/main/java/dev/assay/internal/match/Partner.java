package dev.assay.internal.match;

import dev.assay.api.BadRowException;
import dev.assay.internal.fields.Ids;
import dev.assay.internal.spool.KeptRows;
import dev.assay.internal.spool.RowsById;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A source that is matched with the first. Rows that it reads before they are wanted wait in a temporary file. */
final class Partner implements Closeable {
    final Cursor cursor;
    final Evidence evidence;

    private final RowsById waiting;
    private final BitSet used = new BitSet();
    private int firstUnused;

    /** Rows that repeat a question, reference and all, and those of them for which a prediction has come. */
    private final BitSet repeats = new BitSet();

    private final BitSet answered = new BitSet();

    Partner(Cursor first, Cursor cursor, boolean isSystem, int systems) {
        this.waiting = new RowsById(systems);
        this.cursor = cursor;
        this.evidence = new Evidence(first, cursor, isSystem);
    }

    /** Reads every row ahead, as {@link #share} needs: an id's references may lie anywhere in the file. */
    void readAll() throws IOException {
        for (Entry entry = cursor.next(); entry != null; entry = cursor.next()) {
            try {
                waiting.add(requireId(entry, cursor), entry.place(), entry.row());
            } catch (BadRowException e) {
                // It cannot be skipped: without its id, nothing says which prediction lost a reference.
                throw entry.refusal(e);
            }
        }
    }

    /** Returns all the rows with an id. They stay, for other samples of the same question. */
    List<Entry> share(Object id) throws IOException {
        List<Entry> found = new ArrayList<>(1);
        for (KeptRows.Kept kept : waiting.find(id)) {
            found.add(entry(kept));
        }
        return found;
    }

    boolean wasUsed(Entry entry) {
        return used.get((int) entry.position());
    }

    void markUsed(Entry entry) {
        used.set((int) entry.position());
    }

    /** Counts one prediction towards the rows with its id. {@code areRepeats} says that each needs its own. */
    void answerOne(List<Entry> rows, boolean areRepeats) {
        boolean counted = false;
        for (Entry row : rows) {
            int number = (int) row.position();
            repeats.set(number, areRepeats);
            if (!counted && !answered.get(number)) {
                answered.set(number);
                counted = true;
            }
        }
    }

    /** Returns a row that repeats a question more often than the predictions do, or null. */
    @Nullable
    Entry unansweredRepeat() throws IOException {
        repeats.andNot(answered);
        return repeats.isEmpty() ? null : entry(waiting.get(repeats.nextSetBit(0)));
    }

    int size() {
        return waiting.size();
    }

    /**
     * Removes and returns the first row with an id, or returns null. A malformed row on the way stands in for it, so that
     * its own error is seen.
     */
    @Nullable
    Entry take(@Nullable Object id) throws IOException {
        Object wanted = Objects.requireNonNullElse(id, "");
        KeptRows.Kept kept = waiting.take(wanted, false);
        for (Entry entry; kept == null && (entry = cursor.next()) != null; ) {
            Object own = Objects.requireNonNullElse(entry.id(), "");
            if (entry.isMalformed() || Ids.spelling(own).equals(Ids.spelling(wanted))) {
                return entry;
            }
            waiting.add(own, entry.place(), entry.row());
        }
        kept = kept == null ? waiting.take(wanted, true) : kept;
        if (kept == null) {
            return null;
        }
        used.set(kept.number());
        evidence.noteMoved();
        return entry(kept);
    }

    /** Returns a row that nothing was matched with, or null if there are no more. */
    @Nullable
    Entry nextUnmatched() throws IOException {
        firstUnused = used.nextClearBit(firstUnused);
        if (firstUnused >= waiting.size()) {
            return cursor.next();
        }
        used.set(firstUnused);
        return entry(waiting.get(firstUnused));
    }

    @Override
    public void close() throws IOException {
        try (waiting) {
            cursor.close();
        }
    }

    static Object requireId(Entry entry, Cursor source) {
        if (entry.parsed().fault() != null) {
            throw entry.parsed().fault();
        }
        Object id = entry.id();
        if (id == null) {
            throw new BadRowException("\"" + source.idColumn()
                    + "\" is missing, or is no text or number. The files are matched by it, so give every row one.");
        }
        Ids.refuseRounded(id);
        return id;
    }

    private static Entry entry(KeptRows.Kept kept) {
        return new Entry(kept.parsed(), kept.id().equals("") ? null : kept.id(), kept.number(), kept.bytes());
    }
}

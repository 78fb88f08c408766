package dev.assay.internal.join;

import dev.assay.api.BadRowException;
import dev.assay.internal.fields.ColumnNames;
import dev.assay.internal.rows.BadInputException;
import dev.assay.internal.rows.Counted;
import dev.assay.internal.rows.RawRow;
import dev.assay.internal.rows.WhenUnanswered;
import dev.assay.internal.spool.RowsById;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Copies the references to temporary files, and looks each prediction's up there. Rows come in the predictions' order. */
final class JoinById extends JoinReader {
    private static final RawRow NO_ANSWER = new RawRow(List.of());

    /** One set of references. Each has an index of its own, as it may spell the ids in its own way. */
    private record Indexed(RowsById rows, BitSet used) {}

    private final WhenUnanswered choice;

    /** Whether the column is surely meant as the id, however its values repeat. */
    private final boolean meant;

    private final List<Indexed> sets = new ArrayList<>();
    private boolean predictionsEnded;

    /** How far the search for references without a prediction has come. */
    private int searchedSets;

    private int searchedRows;
    private long leftOut;

    JoinById(List<RowCursor> all, WhenUnanswered choice, boolean chosen) {
        super(all);
        this.choice = choice;
        this.meant =
                chosen || List.of("id", "customid").contains(ColumnNames.key(String.valueOf(predictions.idColumn())));
    }

    @Override
    void start() throws IOException {
        super.start();
        for (RowCursor cursor : references) {
            RowsById rows = new RowsById();
            sets.add(new Indexed(rows, new BitSet()));
            for (RowCursor.At at = cursor.next(); at != null; at = cursor.next()) {
                try {
                    RawRow row = at.row();
                    rows.add(cursor.requireId(row), at.place(), row);
                } catch (BadRowException e) {
                    // It cannot be skipped: without its id, nothing says which prediction lost a reference.
                    throw new BadInputException(at.place() + ": " + e.getMessage());
                }
            }
        }
    }

    @Override
    @Nullable
    Entry nextEntry() throws IOException {
        RowCursor.At at = predictions.next();
        if (at == null) {
            predictionsEnded = true;
            return nextUnanswered();
        }
        try {
            RawRow row = at.row();
            Object id = predictions.requireId(row);
            List<RowsById.Kept> found = use(id);
            if (found.isEmpty()) {
                throw new BadRowException("no reference has the id " + id + ". The ids of "
                        + references.get(0).name() + " are in \""
                        + references.get(0).idColumn() + "\"; name another column with --column id=NAME.");
            }
            String partner = found.get(0).place();
            return join(row, found, true, () -> at.place() + ", with " + partner);
        } catch (BadRowException e) {
            return Entry.bad(e, at);
        }
    }

    /** Returns the references with an id, and marks them as used. */
    private List<RowsById.Kept> use(Object id) throws IOException {
        List<RowsById.Kept> all = new ArrayList<>(sets.size());
        for (Indexed set : sets) {
            List<RowsById.Kept> found = set.rows().find(id);
            if (!meant && found.size() > 1 && set.used().get(found.get(0).number())) {
                warnings.putIfAbsent(
                        "ids-repeat",
                        "\"" + predictions.idColumn() + "\" repeats in both files, so a prediction was held against all"
                                + " references that share it. Name the column that tells rows apart with --column id=NAME.");
            }
            for (RowsById.Kept kept : found) {
                set.used().set(kept.number());
                all.add(kept);
            }
        }
        return all;
    }

    private @Nullable Entry nextUnanswered() throws IOException {
        String example = "";
        for (RowsById.Kept unused = nextUnused(); unused != null; unused = nextUnused()) {
            if (choice == WhenUnanswered.FAIL) {
                throw new BadInputException(
                        unused.place() + ": no prediction has the id " + unused.id() + ". Add one to "
                                + predictions.name() + ", or pass --unanswered blank to score it as empty text.");
            }
            List<RowsById.Kept> found;
            try {
                found = use(unused.id());
            } catch (BadRowException e) {
                throw new BadInputException(unused.place() + ": " + e.getMessage());
            }
            if (choice == WhenUnanswered.BLANK) {
                return join(NO_ANSWER, found, false, unused::place);
            }
            example = leftOut++ == 0 ? unused.id() + " (" + unused.place() + ")" : example;
        }
        if (leftOut > 0) {
            warnings.put(
                    "unanswered",
                    "References for " + Counted.rows(leftOut) + " have no prediction in " + predictions.name()
                            + ", and were left out. The first has the id " + example
                            + ". To score them as empty text, pass --unanswered blank.");
        }
        return null;
    }

    private RowsById.@Nullable Kept nextUnused() throws IOException {
        for (; searchedSets < sets.size(); searchedSets++) {
            Indexed set = sets.get(searchedSets);
            searchedRows = set.used().nextClearBit(searchedRows);
            if (searchedRows < set.rows().size()) {
                return set.rows().get(searchedRows);
            }
            searchedRows = 0;
        }
        return null;
    }

    private static Entry join(RawRow row, List<RowsById.Kept> found, boolean answered, Supplier<String> place) {
        List<RawRow> rows = new ArrayList<>(found.size());
        long bytes = 0;
        for (RowsById.Kept kept : found) {
            rows.add(kept.row());
            bytes += kept.bytes();
        }
        // The references' spelling of the id, which is the same for every system that is compared.
        return new Entry(row.joined(new RawRow.Join(found.get(0).id(), rows, answered)), null, place, bytes);
    }

    @Override
    boolean hasBuffered() {
        return predictionsEnded || predictions.hasBuffered();
    }

    @Override
    public long unanswered() {
        return leftOut;
    }

    @Override
    public void close() throws IOException {
        try {
            super.close();
        } finally {
            for (Indexed set : sets) {
                set.rows().close();
            }
        }
    }
}

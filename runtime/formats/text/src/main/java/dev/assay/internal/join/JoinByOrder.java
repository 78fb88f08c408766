package dev.assay.internal.join;

import dev.assay.api.BadRowException;
import dev.assay.internal.fields.ColumnNames;
import dev.assay.internal.plaintext.TextDoubts;
import dev.assay.internal.rows.BadInputException;
import dev.assay.internal.rows.Counted;
import dev.assay.internal.rows.RawRow;
import dev.assay.internal.spool.RowsById;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Pairs the nth prediction with the nth row of each set of references. */
final class JoinByOrder extends JoinReader {
    private static final List<String> QUESTIONS =
            List.of("prompt", "question", "input", "source", "src", "index", "idx");

    private final Map<String, String> doubts;

    /** Columns of the predictions and of the first references that say which example a row is. */
    private @Nullable List<String> witnesses;

    JoinByOrder(List<RowCursor> all, Map<String, String> doubts) {
        super(all);
        this.doubts = doubts;
        warnings.putAll(doubts);
    }

    @Override
    @Nullable
    Entry nextEntry() throws IOException {
        RowCursor.At first = predictions.next();
        List<RowCursor.At> others = new ArrayList<>(references.size());
        for (RowCursor cursor : references) {
            RowCursor.At other = cursor.next();
            if ((other == null) != (first == null)) {
                RowCursor shorter = first == null ? predictions : cursor;
                if (shorter.countRows() == 0) {
                    throw new BadInputException(shorter.name() + " has no rows. Check that it was written to the end.");
                }
                throw new BadInputException(
                        predictions.name() + " has " + Counted.rows(predictions.countRows()) + ", but "
                                + cursor.name() + " has " + Counted.rows(cursor.countRows())
                                + ". They pair by order, as not every file has ids; name their column with --column id=NAME."
                                + TextDoubts.asHints(doubts));
            }
            if (other != null) {
                others.add(other);
            }
        }
        return first == null ? null : join(first, others);
    }

    private Entry join(RowCursor.At first, List<RowCursor.At> others) {
        RowCursor.At current = first;
        try {
            RawRow row = first.row();
            Object id = predictions.id(row);
            List<RawRow> rows = new ArrayList<>(others.size());
            for (int i = 0; i < others.size(); i++) {
                current = others.get(i);
                rows.add(current.row());
                Object own = references.get(i).id(rows.get(i));
                if (id != null && own != null && !RowsById.areAlike(id, own)) {
                    throw new BadInputException(current.place() + " has the id " + own + ", but its row has " + id
                            + " in another file. Give every file ids, so that they can be joined by them.");
                }
                id = own == null ? id : own;
            }
            Supplier<String> place =
                    () -> first.place() + ", with " + others.get(0).place();
            compare(row, rows.get(0), place);
            return new Entry(row.joined(new RawRow.Join(id, rows, true)), null, place, 0);
        } catch (BadRowException e) {
            return Entry.bad(e, current);
        }
    }

    private void compare(RawRow one, RawRow other, Supplier<String> place) {
        if (witnesses == null) {
            witnesses = one.names().stream()
                    .filter(name -> other.names().contains(name))
                    .filter(name -> QUESTIONS.contains(ColumnNames.key(name)) || name.matches("(?i).*(id|key|no)"))
                    .toList();
        }
        for (String name : witnesses) {
            Object mine = value(one, name);
            Object theirs = value(other, name);
            if (mine != null && theirs != null && !RowsById.areAlike(mine, theirs)) {
                warnings.putIfAbsent(
                        "order-differs",
                        "The files were paired by order, but \"" + name + "\" differs in " + place.get()
                                + ". To join them by it, pass --column 'id=" + name + "'.");
                witnesses = List.of();
            }
        }
    }

    private static @Nullable Object value(RawRow row, String name) {
        int column = row.names().indexOf(name);
        return column < 0 ? null : row.value(column);
    }

    @Override
    boolean hasBuffered() {
        boolean all = predictions.hasBuffered();
        for (RowCursor cursor : references) {
            all &= cursor.hasBuffered();
        }
        return all;
    }
}

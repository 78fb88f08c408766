package dev.assay.internal.pairing;

import dev.assay.internal.fields.ColumnFinder;
import dev.assay.internal.rows.BadInputException;
import dev.assay.internal.rows.Chunk;
import dev.assay.internal.rows.Counted;
import dev.assay.internal.rows.RawRow;
import dev.assay.internal.rows.RowReader;
import dev.assay.internal.rows.RowSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The rows of several systems in the baseline's order, with each row's versions side by side. They pair by id if every
 * system's first row has one, else by order. If the files list their rows in different orders, the
 * rows that are read too early are kept in a temporary file.
 */
public record PairedRows(List<RowSource> systems, Map<String, String> columns, boolean skipUnpaired)
        implements RowSource {
    @Override
    public String name() {
        return systems.get(0).name();
    }

    @Override
    public void keepForRereading() throws IOException {
        for (RowSource system : systems) {
            system.keepForRereading();
        }
    }

    @Override
    public RowReader open() throws IOException {
        Reader reader = new Reader(skipUnpaired);
        try {
            for (RowSource system : systems) {
                reader.cursors.add(new Cursor(system, new ColumnFinder(columns)));
            }
        } catch (IOException | RuntimeException e) {
            reader.close();
            throw e;
        }
        return reader;
    }

    private static final class Reader implements RowReader {
        private static final int ROWS_NAMED = 5;

        final List<Cursor> cursors = new ArrayList<>();
        private final boolean skipUnpaired;
        private final Map<String, String> warnings = new HashMap<>();
        private @Nullable Boolean byId;

        Reader(boolean skipUnpaired) {
            this.skipUnpaired = skipUnpaired;
        }

        @Override
        public @Nullable Chunk next(int maxRows) throws IOException {
            Cursor baseline = cursors.get(0);
            List<Cursor.Entry> entries = new ArrayList<>();
            // A chunk of the baseline bounds the bytes in a batch.
            do {
                Cursor.Entry entry = baseline.next();
                if (entry == null) {
                    requireAllEnded();
                    break;
                }
                entries.add(entry);
                for (Cursor other : cursors.subList(1, cursors.size())) {
                    entries.add(partner(entry, other));
                }
            } while (entries.size() < maxRows * cursors.size() && baseline.hasBuffered());
            return entries.isEmpty() ? null : new Paired(entries);
        }

        private Cursor.Entry partner(Cursor.Entry entry, Cursor other) throws IOException {
            if (byId == null) {
                boolean all = entry.id() != null || entry.isMalformed();
                for (Cursor cursor : cursors.subList(1, cursors.size())) {
                    Cursor.Entry first = cursor.peek();
                    all &= first != null && (first.id() != null || first.isMalformed());
                }
                byId = all;
            }
            Cursor.Entry partner = byId && !entry.isMalformed() ? other.take(entry.id()) : other.next();
            if (partner == null && skips()) {
                return entry.absentFrom(other.name());
            }
            if (partner == null) {
                throw unpaired(other, entry);
            }
            if (entry.id() != null && partner.id() != null && !entry.id().equals(partner.id())) {
                throw new BadInputException(
                        entry.place() + " has the id " + entry.id() + ", but " + partner.place() + " has "
                                + partner.id() + ". Give the rows of every system an id, so that they can pair by it.");
            }
            return partner;
        }

        private void requireAllEnded() throws IOException {
            for (Cursor other : cursors.subList(1, cursors.size())) {
                boolean more = other.peek() != null || other.holdsRows();
                if (more && !skips()) {
                    throw unpaired(other, null);
                }
                if (more) {
                    warnings.putIfAbsent(
                            "extra-rows",
                            "Rows that " + cursors.get(0).name() + " lacks were left out."
                                    + only(other, other.drain(ROWS_NAMED + 1)));
                }
            }
        }

        /** Without ids, nothing says which row is the missing one. */
        private boolean skips() {
            return skipUnpaired && Objects.equals(byId, true);
        }

        private BadInputException unpaired(Cursor other, Cursor.@Nullable Entry first) throws IOException {
            Cursor baseline = cursors.get(0);
            List<String> onlyBaseline = new ArrayList<>();
            for (Cursor.Entry entry = first; entry != null; entry = baseline.next()) {
                if (other.take(entry.id()) == null && onlyBaseline.size() <= ROWS_NAMED) {
                    onlyBaseline.add(entry.label());
                }
            }
            List<String> onlyOther = other.drain(ROWS_NAMED + 1);
            return new BadInputException(
                    "the rows do not pair: " + baseline.name() + " has " + Counted.rows(baseline.rowsRead()) + ", and "
                            + other.name() + " has " + Counted.rows(other.rowsRead()) + "."
                            + only(baseline, onlyBaseline) + only(other, onlyOther)
                            + (Objects.equals(byId, true)
                                    ? " Give every system the same rows, or pass --unpaired skip."
                                    : " Give every system the same rows, or give the rows ids and pass --unpaired skip."));
        }

        private static String only(Cursor cursor, List<String> labels) {
            String named = String.join("; ", labels.subList(0, Math.min(ROWS_NAMED, labels.size())));
            return labels.isEmpty()
                    ? ""
                    : " Only in " + cursor.name() + ": " + named + (labels.size() > ROWS_NAMED ? "; and more." : ".");
        }

        @Override
        public long position() {
            return cursors.get(0).position();
        }

        @Override
        public long size() {
            return cursors.get(0).size();
        }

        /** Where another system leaves out more than the baseline, its rows do not pair. */
        @Override
        public long unanswered() {
            return cursors.get(0).unanswered();
        }

        @Override
        public Map<String, String> warnings() {
            for (Cursor cursor : cursors) {
                cursor.warnings().forEach(warnings::putIfAbsent);
            }
            return warnings;
        }

        @Override
        public void close() throws IOException {
            for (Cursor cursor : cursors) {
                cursor.close();
            }
        }
    }

    private record Paired(List<Cursor.Entry> entries) implements Chunk {
        @Override
        public int size() {
            return entries.size();
        }

        @Override
        public RawRow row(int index) {
            return entries.get(index).row();
        }

        @Override
        public boolean isAbsent(int index) {
            return entries.get(index).absent();
        }

        @Override
        public String place(int index) {
            return entries.get(index).place();
        }
    }
}

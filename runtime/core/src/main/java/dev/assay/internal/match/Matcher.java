package dev.assay.internal.match;

import dev.assay.InputException;
import dev.assay.api.Message;
import dev.assay.internal.fields.ColumnNames;
import dev.assay.internal.fields.Ids;
import dev.assay.internal.rows.Counted;
import dev.assay.internal.rows.PeekedRows;
import dev.assay.spi.format.Chunk;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.RowReader;
import dev.assay.spi.format.support.ParsedRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds, for each row of the first source, its rows in the others: by id if all have one, and else by order. A subclass
 * says what becomes of them.
 */
abstract class Matcher implements RowReader {
    final Cursor first;
    final List<Partner> partners = new ArrayList<>();
    final Matching rules;
    final boolean byId;

    private final boolean named;
    private final Map<String, Message> warnings = new HashMap<>();
    private boolean firstEnded;
    private boolean ended;
    private long bytes;

    /** It waits until the rows before it were handed out, as one of those may be bad too. */
    private @Nullable InputException failure;

    Matcher(List<Cursor> cursors, Matching rules, boolean areSystems) {
        this.first = cursors.get(0);
        this.rules = rules;
        this.named = rules.isNamed();
        List<List<RawRow>> firstRows = cursors.stream().map(Cursor::firstRows).toList();
        List<@Nullable String> columns = Ids.columns(firstRows, rules.namedId());
        if (rules.namedId() != null
                && !columns.contains(rules.namedId())
                && !firstRows.get(0).isEmpty()) {
            throw new InputException(Message.of(
                    "no field \"" + rules.namedId() + "\" holds an id. " + first.name() + " has: ",
                    String.join(", ", firstRows.get(0).get(0).names()),
                    ". Pick one with ",
                    idSetting("NAME"),
                    "."));
        }
        this.byId = !rules.byOrder() && cursors.size() > 1 && !columns.contains(null);
        for (int i = 0; i < cursors.size(); i++) {
            cursors.get(i).identifyBy(columns.get(i));
            if (i > 0) {
                partners.add(new Partner(first, cursors.get(i), areSystems, rules.systems()));
            }
        }
    }

    /** Adds what becomes of a row of the first source. */
    abstract void match(Entry entry, List<ParsedRow> out) throws IOException;

    /** Adds what becomes of a row that the first source lacks. */
    abstract void matchMissing(int partner, Entry entry, List<ParsedRow> out) throws IOException;

    /** Runs once the first source has no more rows. */
    void afterFirstSource() throws IOException {}

    /** Runs once no source has any. */
    void afterAllSources() {}

    @Override
    public final @Nullable Chunk next(int maxRows) throws IOException {
        List<ParsedRow> rows = new ArrayList<>();
        bytes = 0;
        try {
            for (int count = 0; !ended && (rows.isEmpty() || (count < maxRows && hasRoom())); count++) {
                step(rows);
            }
        } catch (InputException e) {
            ended = true;
            failure = e;
        }
        if (rows.isEmpty() && failure != null) {
            throw failure;
        }
        return rows.isEmpty() ? null : ParsedRow.chunk(rows);
    }

    /** Counts a partner's row towards the size of the chunk. */
    final void hold(Entry entry) {
        bytes += entry.bytes();
    }

    /** Returns a partner's next row, where rows are matched by order. */
    final Entry nextInOrder(Entry entry, Partner partner) throws IOException {
        Entry other = partner.cursor.next();
        if (other == null) {
            throw unequalLengths(partner);
        }
        partner.evidence.weigh(entry, List.of(other));
        return other;
    }

    /** Returns the id of rows that were matched by order. Only some of them may have one, and those must agree. */
    final @Nullable Object commonId(List<Entry> entries) {
        Entry known = null;
        for (Entry entry : entries) {
            if (known != null
                    && entry.id() != null
                    && !rules.byOrder()
                    && !Ids.areAlike(Objects.requireNonNull(known.id()), entry.id())) {
                throw new InputException(Message.of(
                        known.place() + " has the id " + known.id() + ", but " + entry.place() + " has " + entry.id(),
                        ". Give every file ids, so that rows can be matched by them, or pass ",
                        Message.setting("match", "order"),
                        "."));
            }
            known = known == null && entry.id() != null ? entry : known;
        }
        return known == null ? null : known.id();
    }

    /** Returns the error for an id that is on several rows of both sides, and that may not stand for one question. */
    final InputException repeatedId(Object id, String place, String differing) {
        return new InputException(Message.of(
                place + ": the id " + id + " repeats, with different " + differing + ", so \"" + first.idColumn(),
                "\" may start again in each part. Name the columns that tell rows apart, as in ",
                idSetting("[split," + first.idColumn() + "]"),
                ", or pass ",
                Message.setting("match", "order"),
                ". If these rows do belong together, pass ",
                idSetting(String.valueOf(first.idColumn())),
                "."));
    }

    final boolean isNamed() {
        return named;
    }

    static Message idSetting(String column) {
        return Message.setting("column", ColumnNames.ID, column);
    }

    @Override
    public final long position() {
        return first.position();
    }

    @Override
    public final long size() {
        return first.reader().size();
    }

    @Override
    public final Map<String, Message> warnings() {
        first.reader().warnings().forEach(warnings::putIfAbsent);
        for (Partner partner : partners) {
            partner.cursor.reader().warnings().forEach(warnings::putIfAbsent);
        }
        return warnings;
    }

    @Override
    public final void close() throws IOException {
        try (first) {
            Cursor.closeAll(partners);
        }
    }

    /** A chunk ends with a chunk of any file that is read in step, which bounds the bytes in a batch. */
    private boolean hasRoom() {
        boolean room = bytes < (long) CHUNK_BYTES * partners.size() + 1 && (firstEnded || first.buffered() > 0);
        for (int i = 0; i < partners.size() && !byId; i++) {
            room &= partners.get(i).cursor.buffered() > 0;
        }
        return room;
    }

    private void step(List<ParsedRow> out) throws IOException {
        Entry entry = firstEnded ? null : first.next();
        if (entry != null) {
            match(entry, out);
            // Now and then, so that a paid run on shuffled rows is stopped early.
            if (entry.position() >= PeekedRows.ROWS && Long.bitCount(entry.position()) == 1) {
                heedEvidence(false);
            }
            return;
        }
        if (!firstEnded) {
            firstEnded = true;
            afterFirstSource();
        }
        for (int i = 0; i < partners.size(); i++) {
            Entry unmatched = partners.get(i).nextUnmatched();
            if (unmatched != null && !byId) {
                throw unequalLengths(partners.get(i));
            }
            if (unmatched != null) {
                partners.get(i).evidence.noteUnmatched(unmatched);
                matchMissing(i, unmatched, out);
                return;
            }
        }
        ended = true;
        afterAllSources();
        heedEvidence(true);
    }

    private void heedEvidence(boolean complete) {
        for (Partner partner : partners) {
            Evidence.Doubt doubt = partner.evidence.doubt(complete, byId);
            if (doubt == null) {
                continue;
            }
            String finding = first.name() + " and " + partner.cursor.name() + " were matched by "
                    + (byId ? "\"" + first.idColumn() + "\"" : "order") + ", but " + doubt.finding() + ".";
            if (!named) {
                throw new InputException(Message.of(
                        finding,
                        doubt.column() == null
                                ? " Give both files the same rows, each with an id"
                                : Message.of(" To match by it, pass ", idSetting(doubt.column())),
                        ". If the rows are right as they are, pass ",
                        byId ? idSetting(String.valueOf(first.idColumn())) : Message.setting("match", "order"),
                        "."));
            }
            warnings.putIfAbsent("order-differs", Message.of(finding));
        }
    }

    private InputException unequalLengths(Partner partner) throws IOException {
        long own = first.countRows();
        long other = partner.cursor.countRows();
        if (own == 0 || other == 0) {
            return new InputException(
                    (own == 0 ? first : partner.cursor).name() + " has no rows. Check that it was written to the end.");
        }
        return new InputException(Message.of(
                first.name() + " has " + Counted.rows(own) + ", but " + partner.cursor.name() + " has ",
                Counted.rows(other) + ". They are matched by order",
                rules.byOrder()
                        ? ", so each needs the same rows."
                        : Message.of(", as not every file has ids; name their column with ", idSetting("NAME"), ".")));
    }
}

package dev.assay.internal.match;

import dev.assay.api.BadRowException;
import dev.assay.api.Message;
import dev.assay.internal.fields.MatchedRow;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.support.ParsedRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes one row of a prediction and its references. A reference without a prediction becomes an unanswered row. */
final class ReferenceMatcher extends Matcher {
    private static final RawRow NO_ANSWER = new RawRow(List.of());

    /** Chooses among the predictions, and then among the matched rows by the fields that are left. */
    private final Where.Filter before;

    private final Where.Filter after;

    ReferenceMatcher(List<Cursor> cursors, Matching rules, Where where) throws IOException {
        super(cursors, rules, false);
        // Ids may start again in each split, so rows are chosen first. By order, that must cut all files alike.
        Where early = where;
        for (Cursor cursor : byId ? List.of(first) : cursors) {
            early = early.presentIn(cursor.firstRows());
        }
        this.before = early.filter();
        this.after = where.without(early).filter();
        first.keepOnly(before);
        for (Partner partner : partners) {
            partner.cursor.keepOnly(early.presentIn(partner.cursor.firstRows()).filter());
        }
        try {
            for (int i = 0; i < partners.size() && byId; i++) {
                partners.get(i).readAll();
            }
        } catch (IOException | RuntimeException e) {
            Cursor.closeAll(partners);
            throw e;
        }
    }

    @Override
    void match(Entry entry, List<ParsedRow> out) throws IOException {
        List<Entry> found = new ArrayList<>(partners.size());
        try {
            for (int i = 0; i < partners.size() && !byId; i++) {
                found.add(nextInOrder(entry, partners.get(i)));
            }
            add(byId ? withReferencesById(entry) : withReferences(entry, found), out);
        } catch (BadRowException e) {
            out.add(new ParsedRow(null, e, entry::place));
        }
    }

    @Override
    void matchMissing(int partner, Entry entry, List<ParsedRow> out) throws IOException {
        Object id = Objects.requireNonNull(entry.id());
        List<RawRow> references = new ArrayList<>();
        try {
            for (Partner each : partners) {
                for (Entry reference : each.share(id)) {
                    each.markUsed(reference);
                    hold(reference);
                    references.add(reference.row());
                }
            }
        } catch (BadRowException e) {
            throw entry.refusal(e);
        }
        add(new ParsedRow(new MatchedRow(NO_ANSWER, id, references, first.name()), null, entry::place), out);
    }

    @Override
    void afterFirstSource() throws IOException {
        before.requireEveryValue(first.name());
        for (Partner partner : partners) {
            Entry repeat = partner.unansweredRepeat();
            if (repeat != null) {
                throw repeatedId(
                        Objects.requireNonNull(repeat.id()), repeat.place(), "numbers of rows in the two files");
            }
        }
    }

    @Override
    void afterAllSources() {
        after.requireEveryValue(first.name());
    }

    private void add(ParsedRow row, List<ParsedRow> out) {
        if (row.fault() != null || after.test(row.row())) {
            out.add(row);
        }
    }

    private ParsedRow withReferencesById(Entry entry) throws IOException {
        Object id = Partner.requireId(entry, first);
        List<Entry> all = new ArrayList<>(partners.size());
        for (Partner partner : partners) {
            List<Entry> found = partner.share(id);
            if (found.size() > 1 && !isNamed()) {
                boolean again = partner.wasUsed(found.get(0));
                String differing = partner.evidence.differenceAmong(found, again);
                if (differing != null) {
                    throw repeatedId(id, found.get(1).place(), differing);
                }
                // One id and one reference on every row is a run's id, not a question with many references.
                boolean constant =
                        found.size() == partner.size() && partner.evidence.differenceAmong(found, true) == null;
                partner.answerOne(found, again || constant);
            }
            found.forEach(partner::markUsed);
            partner.evidence.weigh(entry, found);
            all.addAll(found);
        }
        if (all.isEmpty()) {
            Cursor references = partners.get(0).cursor;
            throw new BadRowException(Message.of(
                    "no reference has the id " + id + ". The ids of " + references.name() + " are in \"",
                    references.idColumn() + "\". Name another column with ",
                    idSetting("NAME"),
                    ", or pass ",
                    Message.setting("match", "order"),
                    "."));
        }
        // The references' spelling of the id is the same for every system that is compared.
        return joined(entry, all.get(0).id(), all);
    }

    private ParsedRow withReferences(Entry entry, List<Entry> found) {
        List<Entry> all = new ArrayList<>(found);
        all.add(entry);
        for (Entry each : entry.isMalformed() ? List.of(entry) : found) {
            if (each.isMalformed()) {
                return each.parsed();
            }
        }
        return found.isEmpty() ? entry.parsed() : joined(entry, commonId(all), found);
    }

    private ParsedRow joined(Entry entry, @Nullable Object id, List<Entry> found) {
        List<RawRow> references = new ArrayList<>(found.size());
        for (Entry reference : found) {
            hold(reference);
            references.add(reference.row());
        }
        Entry partner = found.get(0);
        return new ParsedRow(
                new MatchedRow(entry.row(), id, references, null),
                null,
                () -> entry.place() + ", with " + partner.place());
    }
}

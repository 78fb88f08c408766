package dev.assay.internal.match;

import dev.assay.InputException;
import dev.assay.api.BadRowException;
import dev.assay.api.Message;
import dev.assay.internal.fields.Ids;
import dev.assay.internal.fields.MatchedRow;
import dev.assay.internal.rows.Counted;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.support.ParsedRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Puts each row's versions side by side, one for each system. Rows that share an id are matched in their own order. */
final class SystemMatcher extends Matcher {
    private static final int ROWS_NAMED = 5;
    private static final RawRow NO_ROW = new RawRow(List.of());

    /** A hash of the references that each id first came with. */
    private final HashSample<Long> referencesById = new HashSample<>();

    SystemMatcher(List<Cursor> cursors, Matching rules) {
        super(cursors, rules, true);
    }

    @Override
    void match(Entry entry, List<ParsedRow> out) throws IOException {
        if (byId && entry.id() != null) {
            try {
                Ids.refuseRounded(entry.id());
            } catch (BadRowException e) {
                throw entry.refusal(e);
            }
        }
        List<Entry> versions = new ArrayList<>(List.of(entry));
        for (Partner partner : partners) {
            versions.add(byId ? versionById(entry, partner) : nextInOrder(entry, partner));
        }
        if (byId && !isNamed() && !entry.isMalformed()) {
            requireOneQuestion(entry);
        }
        Object id = byId ? entry.id() : commonId(versions);
        for (Entry version : versions) {
            hold(version);
        }
        out.add(
                entry.isMalformed()
                        ? entry.parsed()
                        : new ParsedRow(MatchedRow.withId(entry.row(), id), null, entry::place));
        versions.subList(1, versions.size()).forEach(version -> out.add(version.parsed()));
    }

    @Override
    void matchMissing(int partner, Entry entry, List<ParsedRow> out) throws IOException {
        if (!rules.skipUnpaired()) {
            throw unpaired(partners.get(partner), List.of(), entry);
        }
        List<Entry> versions = new ArrayList<>(List.of(absent(entry, first)));
        for (int i = 0; i < partners.size(); i++) {
            Partner other = partners.get(i);
            Entry version = i == partner ? entry : i < partner ? null : other.take(entry.id());
            versions.add(version == null ? absent(entry, other.cursor) : version);
        }
        for (Entry version : versions) {
            hold(version);
            out.add(version.parsed());
        }
    }

    private Entry versionById(Entry entry, Partner partner) throws IOException {

        Entry version = entry.isMalformed() ? partner.cursor.next() : partner.take(entry.id());
        if (version != null) {
            partner.evidence.weigh(entry, List.of(version));
            return version;
        }
        if (rules.skipUnpaired()) {
            return absent(entry, partner.cursor);
        }
        List<String> onlyFirst = new ArrayList<>(List.of(entry.label()));
        for (Entry later = first.next(); later != null; later = first.next()) {
            if (partner.take(later.id()) == null && onlyFirst.size() <= ROWS_NAMED) {
                onlyFirst.add(later.label());
            }
        }
        throw unpaired(partner, onlyFirst, partner.nextUnmatched());
    }

    /** Rows that were matched with a file of references have passed this check there, or follow its order. */
    private void requireOneQuestion(Entry entry) {
        Object id = entry.id();
        if (id == null || entry.row() instanceof MatchedRow) {
            return;
        }
        long key = HashSample.hash(Ids.spelling(id));
        if (referencesById.admits(key)) {
            long references = HashSample.hash(String.join("\n", new TreeSet<>(first.references(entry))));
            if (referencesById.computeIfAbsent(key, () -> references) != references) {
                throw repeatedId(id, entry.place(), "references");
            }
        }
    }

    private static Entry absent(Entry entry, Cursor system) {
        MatchedRow row = new MatchedRow(NO_ROW, entry.id(), List.of(), system.name());
        return new Entry(new ParsedRow(row, null, entry::place), entry.id(), entry.position(), 0);
    }

    private InputException unpaired(Partner partner, List<String> onlyFirst, @Nullable Entry unmatched)
            throws IOException {
        List<String> onlyOther = new ArrayList<>();
        for (Entry entry = unmatched;
                entry != null && onlyOther.size() <= ROWS_NAMED;
                entry = partner.nextUnmatched()) {
            onlyOther.add(entry.label());
        }
        Cursor other = partner.cursor;
        boolean sameLength = first.countRows() == other.countRows();
        return new InputException(Message.of(
                "the rows do not pair: " + first.name() + " has " + Counted.rows(first.countRows()) + ", and ",
                other.name() + " has " + Counted.rows(other.countRows()) + ".",
                only(first, onlyFirst) + only(other, onlyOther),
                " Give every system the same rows, or pass ",
                Message.setting("unpaired", "skip"),
                sameLength
                        ? Message.of(
                                ". If each system has ids of its own, pass ",
                                Message.setting("match", "order"),
                                ", or name a column that they share with ",
                                idSetting("NAME"),
                                ".")
                        : "."));
    }

    private static String only(Cursor system, List<String> labels) {
        String named = String.join("; ", labels.subList(0, Math.min(ROWS_NAMED, labels.size())));
        return labels.isEmpty()
                ? ""
                : " Only in " + system.name() + ": " + named + (labels.size() > ROWS_NAMED ? "; and more." : ".");
    }
}

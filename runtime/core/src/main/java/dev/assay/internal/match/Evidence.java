package dev.assay.internal.match;

import dev.assay.internal.fields.ColumnNames;
import dev.assay.internal.match.WitnessColumns.Clue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Looks for signs that the rows of two sources were matched wrongly: a value that a row's partner lacks, but that the
 * other source has on another row, under any name. Only the values on which partners disagree are kept.
 */
final class Evidence {
    /** {@code column} is the one that the rows could be matched by, if there is one. */
    record Doubt(String finding, @Nullable String column) {}

    /** How often each source had a value on a row whose partner lacked it. */
    private static final class Stray {
        @Nullable
        Witness witness;

        long inFirst;
        long inOther;
    }

    private final Cursor first;
    private final Cursor other;
    private final boolean areSystems;
    private final WitnessColumns firstColumns;
    private final WitnessColumns otherColumns;
    private final Witness references = new Witness(ColumnNames.REFERENCES, Witness.Kind.REFERENCES);
    private final HashSample<Stray> strays = new HashSample<>();

    /** Apart, so that a column which differs on every row cannot crowd out two swapped references. */
    private final HashSample<Stray> strayReferences = new HashSample<>();

    private long pairs;

    /** Whether ids matched rows that were in different places. Such ids do more than count the rows. */
    private boolean moved;

    Evidence(Cursor first, Cursor other, boolean areSystems) {
        this.first = first;
        this.other = other;
        this.areSystems = areSystems;
        this.firstColumns = new WitnessColumns(first.columns);
        this.otherColumns = new WitnessColumns(other.columns);
    }

    void noteMoved() {
        moved = true;
    }

    /** Takes in a row of the first source, and the rows that it was matched with. */
    void weigh(Entry entry, List<Entry> partners) {
        if (entry.isMalformed() || partners.isEmpty() || partners.get(0).isMalformed()) {
            return;
        }
        pairs++;
        moved |= entry.position() != partners.get(0).position();
        List<Clue> own = firstColumns.clues(entry.row());
        if (!own.isEmpty()) {
            compare(own, otherColumns.clues(partners.get(0).row()), entry);
        }
        if (areSystems || firstColumns.hasOwnReferences()) {
            List<String> theirs = new ArrayList<>();
            partners.forEach(partner -> theirs.addAll(other.references(partner)));
            compareReferences(first.references(entry), theirs, entry);
        }
    }

    /** Takes in a row of the other source that has no partner. */
    void noteUnmatched(Entry entry) {
        if (!entry.isMalformed()) {
            otherColumns.clues(entry.row()).forEach(clue -> count(strays, clue.value(), null));
        }
    }

    /**
     * Returns what shows that rows of the other source which share an id are about different questions, or null. Their
     * references may differ, unless the id repeats in the first source too.
     */
    @Nullable
    String differenceAmong(List<Entry> rows, boolean repeatsInFirst) {
        List<Clue> expected = otherColumns.clues(rows.get(0).row());
        for (Entry row : rows.subList(1, rows.size())) {
            for (Clue clue : otherColumns.clues(row.row())) {
                Witness column = clue.witness();
                boolean ofQuestion = column.kind == Witness.Kind.QUESTION
                        || (column.kind == Witness.Kind.CATEGORY && !column.name.equalsIgnoreCase("source"));
                if (ofQuestion
                        && expected.stream().anyMatch(one -> one.witness().equals(column) && !one.equals(clue))) {
                    return "values of \"" + column.name + "\"";
                }
            }
            if (repeatsInFirst && !other.references(row).equals(other.references(rows.get(0)))) {
                return "references";
            }
        }
        return null;
    }

    /** Returns why the rows seem wrongly matched, or null. Before the end, only plain signs count. */
    @Nullable
    Doubt doubt(boolean complete, boolean byId) {
        List<Witness> witnesses = new ArrayList<>(firstColumns.all());
        witnesses.add(references);
        for (Witness witness : witnesses) {
            // lm-evaluation-harness hashes each question, so any difference is another question.
            if (witness.name.equals("doc_hash") && witness.disagreements > 0 && otherHas(witness.name)) {
                return new Doubt("\"doc_hash\" differs in " + witness.place + ", so the questions differ", null);
            }
        }
        if (witnesses.stream().anyMatch(this::vouches)) {
            return null;
        }
        for (Witness witness : witnesses) {
            if (witness.disagreements > 0 && speaksAgainst(witness, complete)) {
                boolean isReferences = witness.kind == Witness.Kind.REFERENCES;
                return new Doubt(
                        (isReferences ? "the references" : "the values of \"" + witness.name + "\"")
                                + " are in another order, first in " + witness.place,
                        isReferences || !witness.tellsRowsApart() ? null : witness.name);
            }
        }
        return areSystems && !byId && complete && 2 * references.disagreements > pairs
                ? new Doubt("most rows have different references, first in " + references.place, null)
                : null;
    }

    private boolean otherHas(String column) {
        return otherColumns.all().stream().anyMatch(witness -> witness.name.equals(column));
    }

    /** A question or an answer that tells rows apart, and on which all partners agree, outweighs any other column. */
    private boolean vouches(Witness witness) {
        return (witness.kind == Witness.Kind.QUESTION || witness.kind == Witness.Kind.REFERENCES)
                && witness.rows == pairs
                && witness.disagreements == 0
                && witness.tellsRowsApart();
    }

    private boolean speaksAgainst(Witness witness, boolean complete) {
        long stray = 0;
        long elsewhere = 0;
        boolean unsure = witness.isUnsure();
        for (Stray value : (witness.equals(references) ? strayReferences : strays).values()) {
            if (witness.equals(value.witness)) {
                stray += value.inFirst;
                elsewhere += unsure && value.inFirst > 1 ? 0 : Math.min(value.inFirst, value.inOther);
            }
        }
        if (elsewhere == 0 || (!complete && 2 * witness.disagreements < pairs)) {
            return false;
        }
        if ((witness.equals(references) && areSystems && !firstColumns.hasOnlyLabel())
                || (witness.kind == Witness.Kind.QUESTION && witness.tellsRowsApart())) {
            return true;
        }
        // Where true ids were matched, another id may be each file's own count of its rows.
        if (!complete || ((witness.kind == Witness.Kind.ID || unsure) && moved)) {
            return false;
        }
        if (unsure) {
            return witness.tellsRowsApart() && 10 * elsewhere >= 9 * stray;
        }
        // Values that repeat meet by chance, so those count only if one source has just the other's, reordered.
        return witness.tellsRowsApart()
                ? 2 * elsewhere >= stray
                : elsewhere == stray
                        && (witness.hasManyValues()
                                || witness.kind == Witness.Kind.CATEGORY
                                || witness.equals(references));
    }

    private void compare(List<Clue> own, List<Clue> theirs, Entry entry) {
        for (Clue clue : own) {
            boolean agreed = hasValue(theirs, clue.value());
            clue.witness().see(clue.value(), agreed, entry);
            if (!agreed && !theirs.isEmpty()) {
                count(strays, clue.value(), clue.witness());
            }
        }
        for (Clue clue : theirs) {
            if (!hasValue(own, clue.value())) {
                count(strays, clue.value(), null);
            }
        }
    }

    private void compareReferences(List<String> own, List<String> theirs, Entry entry) {
        if (own.isEmpty() || theirs.isEmpty()) {
            return;
        }
        boolean agreed = own.equals(theirs) || !Collections.disjoint(withoutLayout(own), withoutLayout(theirs));
        references.see(own.get(0), agreed, entry);
        if (!agreed) {
            count(strayReferences, withoutLayout(own).get(0), references);
            count(strayReferences, withoutLayout(theirs).get(0), null);
        }
    }

    /** Each system's file may have tokenised or lower-cased the references in its own way. */
    private static List<String> withoutLayout(List<String> texts) {
        return texts.stream()
                .map(text -> text.toLowerCase(Locale.ROOT).replace(" ", ""))
                .sorted()
                .toList();
    }

    private static boolean hasValue(List<Clue> clues, String value) {
        for (Clue clue : clues) {
            if (clue.value().equals(value)) {
                return true;
            }
        }
        return false;
    }

    /** {@code witness} is null for a value of the other source. */
    private static void count(HashSample<Stray> sample, String value, @Nullable Witness witness) {
        long hash = HashSample.hash(value);
        if (sample.admits(hash)) {
            Stray stray = sample.computeIfAbsent(hash, Stray::new);
            stray.witness = stray.witness == null ? witness : stray.witness;
            stray.inFirst += witness != null && witness.equals(stray.witness) ? 1 : 0;
            stray.inOther += witness == null ? 1 : 0;
        }
    }
}

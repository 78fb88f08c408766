package dev.assay.internal.fields;

import dev.assay.spi.format.RawRow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row with what the matcher found for it. Its own columns are those of the prediction's file. */
public final class MatchedRow extends RawRow {
    private final @Nullable Object id;
    private final List<RawRow> references;
    private final @Nullable String missingFrom;

    public MatchedRow(RawRow own, @Nullable Object id, List<RawRow> references, @Nullable String missingFrom) {
        super(own);
        this.id = id;
        this.references = references;
        this.missingFrom = missingFrom;
    }

    /** Returns a row with the id that it was matched by. */
    public static RawRow withId(RawRow row, @Nullable Object id) {
        return row instanceof MatchedRow ? row : new MatchedRow(row, id, List.of(), null);
    }

    /** Returns a row whose prediction is null as one that was not answered. */
    public static RawRow unanswered(RawRow row, @Nullable Object id) {
        List<RawRow> references = row instanceof MatchedRow matched ? matched.references : List.of();
        return new MatchedRow(row, id, references.isEmpty() ? List.of(row) : references, "");
    }

    public @Nullable Object id() {
        return id;
    }

    /** Returns its rows in the files of references. It has none if it holds its own. */
    public List<RawRow> references() {
        return references;
    }

    /**
     * Returns the name of the source that lacks this row, if one does. With references, the row then is a question that
     * was not answered; without, it only holds the place of a system in a comparison.
     */
    public @Nullable String missingFrom() {
        return missingFrom;
    }
}

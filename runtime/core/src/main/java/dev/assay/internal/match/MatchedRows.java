package dev.assay.internal.match;

import dev.assay.InputException;
import dev.assay.Request.InputFormat;
import dev.assay.api.Message;
import dev.assay.internal.fields.Side;
import dev.assay.internal.rows.PeekedRows;
import dev.assay.internal.rows.RowSource;
import dev.assay.spi.format.RowReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The rows of several sources, matched with those of the first and in its order.
 *
 * @param areSystems true for the systems of a comparison, whose rows come side by side; false for predictions and their
 *     sets of references, which make one row
 */
public record MatchedRows(List<RowSource> sources, boolean areSystems, Matching rules, Where where)
        implements RowSource {
    @Override
    public String name() {
        return sources.get(0).name();
    }

    @Override
    public void keepForRereading() throws IOException {
        for (RowSource source : sources) {
            source.keepForRereading();
        }
    }

    @Override
    public RowReader open() throws IOException {
        List<Cursor> cursors = new ArrayList<>();
        try {
            for (RowSource source : sources) {
                Side side = areSystems ? Side.BOTH : cursors.isEmpty() ? Side.PREDICTIONS : Side.REFERENCES;
                cursors.add(new Cursor(source, side, rules));
                cursors.get(cursors.size() - 1).available(PeekedRows.ROWS);
            }
            if (areSystems) {
                return new SystemMatcher(cursors, rules);
            }
            refuseIdsAsWords(cursors);
            return where.isEmpty() && cursors.stream().allMatch(cursor -> cursor.lineFormat() != null)
                    ? new ParallelLines(cursors)
                    : new ReferenceMatcher(cursors, rules, where);
        } catch (IOException | RuntimeException e) {
            Cursor.closeAll(cursors);
            throw e;
        }
    }

    /** One file's lines may look so by chance, as a model can write anything. Those of every text file do not. */
    private static void refuseIdsAsWords(List<Cursor> cursors) {
        List<Cursor> texts =
                cursors.stream().filter(cursor -> cursor.lineFormat() != null).toList();
        InputFormat form = texts.isEmpty() ? InputFormat.TEXT : texts.get(0).lineFormat();
        if (form != InputFormat.TEXT && texts.stream().allMatch(cursor -> cursor.lineFormat() == form)) {
            boolean kaldi = form == InputFormat.KALDI;
            throw new InputException(Message.of(
                    texts.get(0).name(),
                    kaldi
                            ? ": the lines start with an id, as Kaldi's do"
                            : ": the lines end in an id, as a trn file's do",
                    ". To match them by it, pass ",
                    Message.setting("input-format", kaldi ? "kaldi" : "trn"),
                    "; if it is a word, ",
                    Message.setting("input-format", "text"),
                    "."));
        }
    }
}

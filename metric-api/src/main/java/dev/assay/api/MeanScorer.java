package dev.assay.api;

import java.util.Optional;

/** A scorer whose corpus score is the mean of one number for each row. */
public abstract class MeanScorer implements Scorer {
    private static final Layout LAYOUT = Layout.statistics("score");

    /** Creates the scorer. */
    protected MeanScorer() {}

    /**
     * Returns a row's score.
     *
     * @throws BadRowException if the row cannot be scored as it is
     */
    protected abstract double scoreOf(Row row);

    /** Returns why the metric says nothing about a row, if that is so. The reason becomes a warning. */
    protected Optional<String> whyUndefined(Row row) {
        return Optional.empty();
    }

    /** Returns why a row has no gold, if that is so. Such a row is not lost: see {@link Stats#noGold}. */
    protected Optional<String> whyNoGold(Row row) {
        return Optional.empty();
    }

    @Override
    public final Layout layout() {
        return LAYOUT;
    }

    @Override
    public final void measure(Batch rows, Stats out) {
        for (int i = 0; i < rows.size(); i++) {
            Cancellation.check();
            Row row = rows.row(i);
            Optional<String> noGold = whyNoGold(row);
            if (noGold.isPresent()) {
                out.noGold(i, "undefined-row", noGold.get());
                continue;
            }
            Optional<String> reason = whyUndefined(row);
            if (reason.isPresent()) {
                out.undefined(i, "undefined-row", reason.get());
            } else {
                out.set(i, 0, scoreOf(row));
            }
        }
    }

    @Override
    public final void score(Totals totals, Scores out) {
        out.score(totals.get(0) / totals.rows());
    }
}

package dev.assay.api;

/** Receives a batch's statistics. Rows count from 0 within the batch, and a statistic that is not set is 0. */
public interface Stats {
    /** Sets a statistic, by its position in the {@link Layout}. It may be infinite; NaN fails the run. */
    void set(int row, int statistic, double value);

    /**
     * Counts the row in a warning.
     *
     * @param code a short name with hyphens; a report has one warning for each code
     * @param message the cause and the remedy, the same for every row, and free of the row's text
     */
    void warn(int row, String code, String message);

    /** Counts the row in a warning that names settings. Keep the message in a constant. */
    default void warn(int row, String code, Message message) {
        warn(row, code, message.toString());
    }

    /** Says that the metric has no score for the row. It adds nothing to the totals, draws a warning, and is lost. */
    void undefined(int row, String code, String message);

    /** Says that the metric has no score for the row, in a message that names settings. */
    default void undefined(int row, String code, Message message) {
        undefined(row, code, message.toString());
    }

    /**
     * Says that the row has no gold to score against, as with a query that nobody judged. It is left out like an
     * undefined row, but a gate does not count it as lost. Decide this from the gold alone, never from the prediction.
     */
    default void noGold(int row, String code, String message) {
        undefined(row, code, message);
    }

    /**
     * Says that the row cannot be scored as it is, like a {@link BadRowException}, but so that the batch's other rows are
     * not measured again. Go on with the next row.
     *
     * @param message names the field, what is wrong with it, and the remedy
     */
    default void bad(int row, String message) {
        throw new BadRowException(message);
    }

    /** Says that the row cannot be scored as it is, in a message that names settings. */
    default void bad(int row, Message message) {
        bad(row, message.toString());
    }

    /**
     * Counts the row under a name that no layout could list beforehand, such as its true and predicted label. A row has at
     * most one for each metric, and a run at most 200,000 different ones. See {@link Scorer#statisticsOf}.
     */
    default void category(int row, String category) {}

    /**
     * Sets one of the row's texts, by its position in the {@link Layout}. An undefined row may have texts too.
     *
     * <pre>{@code
     * Layout.statistics("score").withTexts("reason");
     * out.text(row, 0, "The answer names the wrong pier.");
     * }</pre>
     */
    default void text(int row, int text, String value) {}
}

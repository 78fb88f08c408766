package dev.assay.metrics.edit;

import dev.assay.api.BadRowException;
import dev.assay.metrics.text.internal.TokenizedRow;
import dev.assay.metrics.text.internal.TokenizedText;
import java.util.Locale;

/** Refuses a row that would take minutes, before any of that work is done. */
record LengthLimit(String metric, int most, String unit) {
    void check(TokenizedRow row) {
        check("the prediction", row.prediction);
        for (TokenizedText reference : row.references) {
            check("a reference", reference);
        }
    }

    private void check(String what, TokenizedText text) {
        if (text.ids.length > most) {
            throw new BadRowException(String.format(
                    Locale.ROOT,
                    "%s has %,d %s, and %s takes at most %,d. Split the text into shorter rows.",
                    what,
                    text.ids.length,
                    unit,
                    metric,
                    most));
        }
    }
}

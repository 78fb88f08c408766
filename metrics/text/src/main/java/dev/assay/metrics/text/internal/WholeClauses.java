package dev.assay.metrics.text.internal;

import dev.assay.api.Batch;
import dev.assay.api.Stats;

/**
 * Guards a metric that cuts words at spaces against references in a script that has none.
 *
 * @param named whether the spec says how to cut words. Such a row is then scored, with a warning
 * @param instead what to use for such text
 * @param option the option that scores it anyway
 */
public record WholeClauses(String metric, boolean named, String instead, String option) {
    public void check(Batch rows, Stats out) {
        for (int i = 0; i < rows.size(); i++) {
            if (!Letters.of(rows.row(i).referencesUtf8().get(0)).areClauses()) {
                continue;
            }
            String cause = " reference is in a script without spaces, where " + metric
                    + " takes whole clauses for words. Use " + instead;
            if (named) {
                out.warn(i, metric + "-unspaced-script", "A" + cause + ".");
            } else {
                out.bad(i, "the" + cause + ", or " + metric + ":" + option + " to score it anyway.");
            }
        }
    }
}

package dev.assay.metrics.bleu;

import dev.assay.metrics.text.internal.TokenizedRow;
import dev.assay.metrics.text.internal.TokenizedText;

/** The values of the {@code ref_length} option: which of a row's references the brevity penalty goes by. */
enum ReferenceLength {
    /** The one nearest in length to the prediction, the shorter on a tie. */
    CLOSEST,
    SHORTEST;

    int of(TokenizedRow row) {
        int target = this == CLOSEST ? row.prediction.ids.length : 0;
        int closest = row.references[0].ids.length;
        for (TokenizedText reference : row.references) {
            int nearer = Math.abs(closest - target) - Math.abs(reference.ids.length - target);
            if (nearer > 0 || (nearer == 0 && reference.ids.length < closest)) {
                closest = reference.ids.length;
            }
        }
        return closest;
    }
}

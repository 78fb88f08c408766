package dev.assay.metrics.rouge;

import dev.assay.api.Batch;
import dev.assay.api.Explanation;
import dev.assay.api.Row;
import dev.assay.api.Stats;
import dev.assay.api.Utf8Text;
import dev.assay.metrics.text.Sentences;
import dev.assay.metrics.text.internal.TokenizedRow;
import dev.assay.metrics.text.internal.TokenizedText;
import java.util.List;

/** ROUGE-Lsum: the union of each reference sentence's LCS with every prediction sentence, clipped by word counts. */
final class SummaryLcsMeasure implements Measure {
    private final boolean newlinesOnly;

    SummaryLcsMeasure(boolean newlinesOnly) {
        this.newlinesOnly = newlinesOnly;
    }

    @Override
    public Counter counter(Batch rows) {
        Lcs lcs = rows.scratch(Lcs.class, Lcs::new);
        Budget budget = rows.scratch(Budget.class, Budget::new);
        return (row, reference, out) -> {
            TokenizedText wanted = row.references[reference];
            int hits = row.prediction.lineEnds.length == 1 && wanted.lineEnds.length == 1
                    ? lcs.length(row.prediction.ids, wanted.ids, row.vocabularySize)
                    : clip(lcs.align(row.prediction, wanted, row.vocabularySize), row, wanted.ids, budget);
            out.set(hits, wanted.ids.length, row.prediction.ids.length);
        };
    }

    @Override
    public int tokenLimit() {
        return Lcs.TOKEN_LIMIT;
    }

    @Override
    public void check(Row row, TokenizedRow tokens, int index, Stats out) {
        if (!newlinesOnly) {
            return;
        }
        boolean unsplit = severalOnOneLine(row.predictionUtf8());
        for (Utf8Text reference : row.referencesUtf8()) {
            unsplit = unsplit || severalOnOneLine(reference);
        }
        if (unsplit) {
            out.warn(
                    index,
                    "rouge-no-newlines",
                    "rougeLsum ends sentences at newlines only, and a text has several sentences on one line. Put each on a line of its own, or use rougeLsum:sentences=auto.");
        }
    }

    @Override
    public void explain(
            TokenizedRow row,
            int reference,
            List<String> predictionTerms,
            List<String> referenceTerms,
            Explanation out) {
        TokenizedText wanted = row.references[reference];
        int[] partners = new Lcs().align(row.prediction, wanted, row.vocabularySize);
        clip(partners, row, wanted.ids, new Budget());
        Alignments.explain(partners, predictionTerms, referenceTerms, out);
    }

    /** Unpairs the tokens that the prediction does not have often enough, and counts the rest. */
    private static int clip(int[] partners, TokenizedRow row, int[] reference, Budget budget) {
        budget.reset(row);
        int hits = 0;
        for (int i = 0; i < reference.length; i++) {
            if (partners[i] >= 0 && budget.spend(reference[i])) {
                hits++;
            } else {
                partners[i] = -1;
            }
        }
        return hits;
    }

    private static boolean severalOnOneLine(Utf8Text text) {
        return text.indexOf('\n', 0) < 0 && Sentences.hasSeveral(text.toString());
    }
}

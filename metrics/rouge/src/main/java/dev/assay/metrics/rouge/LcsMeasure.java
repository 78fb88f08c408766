package dev.assay.metrics.rouge;

import dev.assay.api.Batch;
import dev.assay.api.Explanation;
import dev.assay.api.Row;
import dev.assay.api.Stats;
import dev.assay.metrics.text.internal.TokenizedRow;
import java.util.Arrays;
import java.util.List;

/** ROUGE-L: the longest common subsequence of the whole texts. */
final class LcsMeasure implements Measure {
    private final boolean perl;

    LcsMeasure(boolean perl) {
        this.perl = perl;
    }

    @Override
    public Counter counter(Batch rows) {
        Lcs lcs = rows.scratch(Lcs.class, Lcs::new);
        return (row, reference, out) -> {
            int[] prediction = row.prediction.ids;
            int[] wanted = row.references[reference].ids;
            out.set(lcs.length(prediction, wanted, row.vocabularySize), wanted.length, prediction.length);
        };
    }

    @Override
    public int tokenLimit() {
        return Lcs.TOKEN_LIMIT;
    }

    @Override
    public void check(Row row, TokenizedRow tokens, int index, Stats out) {
        if (perl
                && (tokens.prediction.lineEnds.length > 1
                        || Arrays.stream(tokens.references).anyMatch(text -> text.lineEnds.length > 1))) {
            out.warn(
                    index,
                    "rouge155-l-is-lsum",
                    "rougeL ignores line breaks, but the Perl script's ROUGE-L does not. Use rougeLsum:compat=rouge155 for its figure.");
        }
    }

    @Override
    public void explain(
            TokenizedRow row,
            int reference,
            List<String> predictionTerms,
            List<String> referenceTerms,
            Explanation out) {
        int[] partners = new Lcs()
                .align(
                        Alignments.oneLine(row.prediction),
                        Alignments.oneLine(row.references[reference]),
                        row.vocabularySize);
        Alignments.explain(partners, predictionTerms, referenceTerms, out);
    }
}

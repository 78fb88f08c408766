package dev.assay.metrics.edit;

import dev.assay.api.Batch;
import dev.assay.api.Descriptor;
import dev.assay.api.Metric;
import dev.assay.api.Option;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import dev.assay.api.Stats;
import dev.assay.metrics.text.internal.Analyzer;
import dev.assay.metrics.text.internal.Scanners;
import dev.assay.metrics.text.internal.TermFilter;
import dev.assay.metrics.text.internal.WholeClauses;
import java.util.List;

/** The {@code wer} metric: word error rate. */
public final class Wer implements Metric {
    private enum Compat {
        NONE,
        JIWER
    }

    private static final Option<Compat> COMPAT = Option.choice(
                    "compat", "jiwer joins two words that have a lone tab or line feed between them", Compat.NONE)
            .addedLater(Compat.JIWER);

    @Override
    public Descriptor describe() {
        return ErrorRateScorer.describe("wer", "Word edits over the reference's length", COMPAT);
    }

    @Override
    public Scorer open(Setup setup) {
        Transcripts normalize = setup.get(Transcripts.OPTION);
        // The normaliser leaves no whitespace but spaces.
        boolean joins = setup.get(COMPAT) == Compat.JIWER && normalize == Transcripts.NONE;
        Analyzer words = new Analyzer(
                joins ? Scanners.JIWER : Scanners.WHITESPACE,
                setup.get(ErrorRateScorer.LOWERCASE),
                TermFilter.NONE,
                normalize.rewrite());
        WholeClauses clauses = new WholeClauses("wer", setup.isGiven(COMPAT), "cer", "compat=jiwer");
        return new ErrorRateScorer(setup, new LengthLimit("wer", ErrorRateScorer.MOST_TOKENS, "words"), words, true) {
            @Override
            List<String> terms(String text) {
                return words.terms(text);
            }

            @Override
            public void measure(Batch rows, Stats out) {
                super.measure(rows, out);
                clauses.check(rows, out);
            }
        };
    }
}

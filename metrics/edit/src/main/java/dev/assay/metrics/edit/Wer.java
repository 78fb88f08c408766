package dev.assay.metrics.edit;

import dev.assay.api.Batch;
import dev.assay.api.Descriptor;
import dev.assay.api.Metric;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import dev.assay.api.Stats;
import dev.assay.metrics.text.internal.Analyzer;
import dev.assay.metrics.text.internal.Scanners;
import dev.assay.metrics.text.internal.Scripts;
import dev.assay.metrics.text.internal.TermFilter;
import dev.assay.metrics.text.internal.TokenizedRow;
import java.util.List;

/** The {@code wer} metric: word error rate. */
public final class Wer implements Metric {
    @Override
    public Descriptor describe() {
        return ErrorRateScorer.describe("wer", "Word edits over the reference's length, as in jiwer");
    }

    @Override
    public Scorer open(Setup setup) {
        Analyzer words = new Analyzer(
                Scanners.WHITESPACE,
                setup.get(ErrorRateScorer.LOWERCASE),
                TermFilter.NONE,
                JiwerWords.HIDE_LONE_WHITESPACE);
        return new ErrorRateScorer(new LengthLimit("wer", ErrorRateScorer.MOST_TOKENS, "words"), words) {
            @Override
            List<String> terms(String text) {
                return words.terms(text).stream().map(JiwerWords::reveal).toList();
            }

            @Override
            public void measure(Batch rows, Stats out) {
                super.measure(rows, out);
                TokenizedRow[] tokenized = rows.derive(words);
                for (int i = 0; i < rows.size(); i++) {
                    if (Scripts.isMostlyUnspaced(rows.row(i).references().get(0))) {
                        out.warn(
                                i,
                                "wer-unspaced-script",
                                "The text is in a script without spaces, so wer took whole clauses for words. Use cer.");
                    } else if (JiwerWords.joinsWords(rows.row(i), tokenized[i])) {
                        out.warn(
                                i,
                                "wer-joined-words",
                                "A lone tab, line feed or no-break space stands between two words, and wer takes them for one, as jiwer does. Replace it with a space.");
                    }
                }
            }
        };
    }
}

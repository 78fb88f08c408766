package dev.assay.metrics.rouge;

import dev.assay.api.BadRowException;
import dev.assay.api.Batch;
import dev.assay.api.Explanation;
import dev.assay.api.Layout;
import dev.assay.api.Pairwise;
import dev.assay.api.Row;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import dev.assay.metrics.text.internal.Analyzer;
import dev.assay.metrics.text.internal.SubwordMarks;
import dev.assay.metrics.text.internal.TokenizedPairs;
import dev.assay.metrics.text.internal.TokenizedRow;
import dev.assay.metrics.text.internal.TokenizedText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Turns a measure's counts against each reference into a row's precision, recall and F1, and averages those. */
final class RougeScorer implements Scorer {
    private static final int PRECISION = 0;
    private static final int RECALL = 1;
    private static final int F1 = 2;
    private static final Layout LAYOUT =
            Layout.statistics("precision", "recall", "f1").withValues("precision", "recall");

    private final Analyzer analyzer;
    private final Measure measure;
    private final RougeOptions.MultiRef multiRef;
    private final boolean perl;

    RougeScorer(Analyzer analyzer, Measure measure, RougeOptions.MultiRef multiRef, boolean perl) {
        this.analyzer = analyzer;
        this.measure = measure;
        this.multiRef = multiRef;
        this.perl = perl;
    }

    @Override
    public Layout layout() {
        return LAYOUT;
    }

    @Override
    public void measure(Batch rows, Stats out) {
        TokenizedRow[] tokenized = rows.derive(analyzer);
        SubwordMarks.warn(rows, out);
        Measure.Counter counter = measure.counter(rows);
        Overlap each = new Overlap();
        Overlap kept = new Overlap();
        for (int i = 0; i < tokenized.length; i++) {
            if (inspect(tokenized[i])) {
                out.warn(
                        i,
                        "rouge-dropped-letters",
                        "tokenize=ascii threw away letters outside a-z, as rouge-score does. Use tokenize=unicode to score them.");
            }
            measure.check(rows.row(i), tokenized[i], i, out);
            choose(tokenized[i], counter, each, kept);
            write(i, kept, out);
        }
    }

    @Override
    public Optional<Pairwise> pairwise(List<String> candidates, List<String> references) {
        TokenizedPairs pairs = new TokenizedPairs(analyzer, candidates, references);
        Measure.PairCounters counters = measure.counters(pairs);
        return Optional.of((candidate, rows, out) -> {
            TokenizedRow row = pairs.row(candidate);
            inspect(row);
            Measure.Counter counter = counters.of(candidate, rows);
            Overlap overlap = new Overlap();
            for (int r = 0; r < rows.size(); r++) {
                counter.count(row, r, overlap);
                write(r, overlap, out);
            }
        });
    }

    private void write(int row, Overlap overlap, Stats out) {
        double precision = rounded(measure.share(overlap.hits, overlap.predictionSize));
        double recall = rounded(measure.share(overlap.hits, overlap.referenceSize));
        out.set(row, PRECISION, precision);
        out.set(row, RECALL, recall);
        out.set(row, F1, rounded(f1(precision, recall)));
    }

    @Override
    public void score(Totals totals, Scores out) {
        out.score(totals.get(F1) / totals.rows());
        out.value(0, totals.get(PRECISION) / totals.rows());
        out.value(1, totals.get(RECALL) / totals.rows());
    }

    @Override
    public void explain(Batch batch, Explanation out) {
        Row row = batch.row(0);
        TokenizedRow tokens = batch.derive(analyzer)[0];
        Overlap kept = new Overlap();
        int best = choose(tokens, measure.counter(batch), new Overlap(), kept);
        if (multiRef != RougeOptions.MultiRef.POOLED) {
            out.bestReference(best);
        }
        int references = tokens.references.length;
        for (int r = 0; r < references; r++) {
            if (r == best || multiRef == RougeOptions.MultiRef.POOLED) {
                if (references > 1) {
                    out.note("Against reference " + (r + 1) + " of " + references
                            + (multiRef == RougeOptions.MultiRef.POOLED ? ":" : ", the best:"));
                }
                measure.explain(
                        tokens,
                        r,
                        analyzer.terms(row.prediction()),
                        analyzer.terms(row.references().get(r)),
                        out);
            }
        }
        out.table(
                "Result",
                List.of("", "hits", "out of", "share"),
                List.of(
                        List.of(
                                "precision",
                                kept.hits,
                                kept.predictionSize,
                                measure.share(kept.hits, kept.predictionSize)),
                        List.of(
                                "recall",
                                kept.hits,
                                kept.referenceSize,
                                measure.share(kept.hits, kept.referenceSize))));
    }

    /** Refuses a text past the measure's limit, and returns whether any text lost letters. */
    private boolean inspect(TokenizedRow row) {
        boolean dropped = inspect(row.prediction, "prediction");
        for (TokenizedText reference : row.references) {
            dropped |= inspect(reference, "references");
        }
        return dropped;
    }

    private boolean inspect(TokenizedText text, String field) {
        if (text.ids.length > measure.tokenLimit()) {
            throw new BadRowException(String.format(
                    Locale.ROOT,
                    "\"%s\" has %,d tokens, and this ROUGE variant's limit is %,d. Split the text, or use rouge1 or rouge2.",
                    field,
                    text.ids.length,
                    measure.tokenLimit()));
        }
        return text.droppedLetters;
    }

    /** Leaves the counts that the row is scored by in {@code kept}, and returns the reference that they came from. */
    private int choose(TokenizedRow row, Measure.Counter counter, Overlap each, Overlap kept) {
        counter.count(row, 0, kept);
        if (row.references.length == 1) {
            return 0;
        }
        int best = 0;
        double bestRank = rank(kept);
        for (int r = 1; r < row.references.length; r++) {
            counter.count(row, r, each);
            if (multiRef == RougeOptions.MultiRef.POOLED) {
                kept.set(
                        kept.hits + each.hits,
                        kept.referenceSize + each.referenceSize,
                        kept.predictionSize + each.predictionSize);
            } else if (rank(each) > bestRank) {
                best = r;
                bestRank = rank(each);
                kept.set(each.hits, each.referenceSize, each.predictionSize);
            }
        }
        return best;
    }

    private double rank(Overlap overlap) {
        if (multiRef == RougeOptions.MultiRef.BEST_F) {
            return f1(
                    measure.share(overlap.hits, overlap.predictionSize),
                    measure.share(overlap.hits, overlap.referenceSize));
        }
        double recall = overlap.rankingSize == 0 ? 0 : overlap.hits / overlap.rankingSize;
        return measure.ranksRounded() ? rounded(recall) : recall;
    }

    private static double f1(double precision, double recall) {
        return precision + recall > 0 ? 2 * precision * recall / (precision + recall) : 0;
    }

    /** The Perl script passes its figures on as text with five decimals. */
    private double rounded(double value) {
        return perl ? new BigDecimal(value).setScale(5, RoundingMode.HALF_EVEN).doubleValue() : value;
    }
}

package dev.assay.metrics.bleu;

import dev.assay.api.Batch;
import dev.assay.api.Explanation;
import dev.assay.api.Layout;
import dev.assay.api.Pairwise;
import dev.assay.api.Preview;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import dev.assay.api.Utf8Text;
import dev.assay.metrics.text.internal.Analyzer;
import dev.assay.metrics.text.internal.NgramIndex;
import dev.assay.metrics.text.internal.NgramMatcher;
import dev.assay.metrics.text.internal.Scanner;
import dev.assay.metrics.text.internal.Scanners;
import dev.assay.metrics.text.internal.Scripts;
import dev.assay.metrics.text.internal.SubwordMarks;
import dev.assay.metrics.text.internal.TermFilter;
import dev.assay.metrics.text.internal.TokenizedPairs;
import dev.assay.metrics.text.internal.TokenizedRow;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Counts each row's lengths and clipped n-gram matches. */
final class BleuScorer implements Scorer {
    private final Analyzer analyzer;
    private final @Nullable TokenizerByScript byScript;
    private final boolean needsSpaces;
    private final boolean expectsPlainText;
    private final ReferenceLength referenceLength;
    private final BleuFormula formula;
    private final Layout layout;

    /** {@code byScript} is null if the spec names its tokeniser. */
    BleuScorer(
            Scanner scanner,
            @Nullable TokenizerByScript byScript,
            boolean lowerCase,
            ReferenceLength referenceLength,
            BleuFormula formula) {
        this.referenceLength = referenceLength;
        this.byScript = byScript;
        this.analyzer = new Analyzer(scanner, lowerCase, TermFilter.NONE);
        this.needsSpaces = scanner == Scanners.MTEVAL_13A || scanner == Scanners.INTL;
        this.expectsPlainText = scanner != Scanners.WHITESPACE && scanner != Scanners.CHAR;
        this.formula = formula;
        this.layout = formula.layout();
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public Optional<Preview> preview() {
        return Optional.ofNullable(byScript);
    }

    @Override
    public void measure(Batch rows, Stats out) {
        TokenizedRow[] tokenized = rows.derive(analyzer);
        NgramMatcher matcher = rows.scratch(NgramMatcher.class, NgramMatcher::new);
        int[] matches = new int[formula.orders()];
        SubwordMarks.warn(rows, out);
        for (int i = 0; i < tokenized.length; i++) {
            TokenizedRow row = tokenized[i];
            int length = row.prediction.ids.length;
            matcher.count(row, 0, row.references.length, matches.length, matches);
            out.set(i, BleuFormula.PREDICTION_LENGTH, length);
            out.set(i, BleuFormula.REFERENCE_LENGTH, referenceLength.of(row));
            for (int n = 1; n <= matches.length; n++) {
                out.set(i, BleuFormula.matches(n), matches[n - 1]);
                out.set(i, BleuFormula.ngrams(n), Math.max(0, length - n + 1));
            }
            if (expectsPlainText && TokenisedOutput.isLikely(rows.row(i))) {
                out.warn(
                        i,
                        "bleu-tokenised-output",
                        "The prediction ends in \" .\", so it seems to be tokenised already, and its BLEU cannot be compared with published scores. Detokenise it, or if both sides are tokenised on purpose, use bleu:tokenize=none.");
            }
            if (byScript != null) {
                byScript.check(rows.row(i).referencesUtf8());
            }
            if (needsSpaces) {
                warnOfScript(rows.row(i).referencesUtf8().get(0), i, out);
            }
        }
    }

    @Override
    public Optional<Pairwise> pairwise(List<String> candidates, List<String> references) {
        if (byScript != null) {
            byScript.check(references.stream().map(Utf8Text::of).toList());
        }
        TokenizedPairs pairs = new TokenizedPairs(analyzer, candidates, references);
        NgramIndex[] indexes = NgramIndex.upTo(formula.orders(), pairs);
        return Optional.of((candidate, rows, out) -> {
            int length = pairs.candidates[candidate].ids.length;
            for (int r = 0; r < rows.size(); r++) {
                out.set(r, BleuFormula.PREDICTION_LENGTH, length);
                out.set(r, BleuFormula.REFERENCE_LENGTH, pairs.references[r].ids.length);
            }
            for (int n = 1; n <= indexes.length; n++) {
                int[] matches = indexes[n - 1].matches(candidate);
                for (int r = 0; r < matches.length; r++) {
                    out.set(r, BleuFormula.matches(n), matches[r]);
                    out.set(r, BleuFormula.ngrams(n), Math.max(0, length - n + 1));
                }
            }
        });
    }

    private static void warnOfScript(Utf8Text reference, int row, Stats out) {
        switch (Scripts.of(reference)) {
            case NONE ->
                out.warn(
                        row,
                        "bleu-unspaced-script",
                        "The text is in a script without spaces, so BLEU took whole clauses for words. Use bleu:tokenize=zh for Chinese, bleu:tokenize=ja-mecab for Japanese, and bleu:tokenize=char for Thai.");
            case KOREAN ->
                out.warn(
                        row,
                        "bleu-korean",
                        "The text is Korean, so BLEU took a word and its particles for one token, which can rank systems differently. Use bleu:tokenize=ko-mecab, as sacreBLEU does for Korean.");
            case WORDS -> {}
        }
    }

    @Override
    public void score(Totals totals, Scores out) {
        formula.score(totals, false, out);
    }

    @Override
    public void scoreRow(Totals row, Scores out) {
        formula.score(row, true, out);
    }

    @Override
    public void explain(Batch row, Explanation out) {
        new BleuExplainer(analyzer, formula).explain(row.row(0), referenceLength.of(row.derive(analyzer)[0]), out);
    }
}

package dev.assay.metrics.rouge;

import static dev.assay.metrics.rouge.RougeOptions.COMPAT;
import static dev.assay.metrics.rouge.RougeOptions.LOWERCASE;
import static dev.assay.metrics.rouge.RougeOptions.MULTI_REF;
import static dev.assay.metrics.rouge.RougeOptions.SENTENCES;
import static dev.assay.metrics.rouge.RougeOptions.SKIP;
import static dev.assay.metrics.rouge.RougeOptions.STEM;
import static dev.assay.metrics.rouge.RougeOptions.STOPWORDS;
import static dev.assay.metrics.rouge.RougeOptions.TOKENIZE;
import static dev.assay.metrics.rouge.RougeOptions.WEIGHT;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import dev.assay.api.UsageException;
import dev.assay.metrics.text.internal.Analyzer;
import dev.assay.metrics.text.internal.Scanner;
import dev.assay.metrics.text.internal.Scanners;
import dev.assay.metrics.text.internal.SegmenterScanner;
import dev.assay.metrics.text.internal.TermFilter;
import dev.assay.metrics.text.internal.TokenizerChoice;

/** One member of the family: it turns options into an analyzer and a way of counting overlap. */
final class Rouge implements Metric {
    enum Variant {
        N("", "-gram overlap"),
        L("L", "Longest common subsequence"),
        LSUM("Lsum", "Longest common subsequences, sentence by sentence"),
        W("W", "Longest common subsequence that favours unbroken runs"),
        S("S", "Overlap of word pairs in order, with gaps allowed"),
        SU("SU", "Overlap of words, and of word pairs with gaps allowed");

        private final String suffix;
        private final String summary;

        Variant(String suffix, String summary) {
            this.suffix = suffix;
            this.summary = summary;
        }
    }

    private final Variant variant;
    private final int order;

    Rouge(Variant variant, int order) {
        this.variant = variant;
        this.order = order;
    }

    @Override
    public Descriptor describe() {
        String number = variant == Variant.N ? Integer.toString(order) : "";
        Descriptor.Builder builder = Descriptor.builder(
                        API_LEVEL, "rouge" + number + variant.suffix, number + variant.summary + ", as F1")
                .requires(Field.PREDICTION, Field.REFERENCES)
                .options(TOKENIZE.option, TokenizerChoice.MODEL, TokenizerChoice.DATA)
                .options(LOWERCASE, STEM, STOPWORDS, MULTI_REF, COMPAT);
        switch (variant) {
            case LSUM -> builder.options(SENTENCES);
            case W -> builder.options(WEIGHT);
            case S, SU -> builder.options(SKIP);
            case N, L -> {}
        }
        return builder.build();
    }

    @Override
    public Scorer open(Setup setup) {
        boolean perl = setup.get(COMPAT) == RougeOptions.Compat.ROUGE155;
        TermFilter filter = TermFilter.of(setup.get(STOPWORDS) == RougeOptions.StopList.ENGLISH, setup.get(STEM));
        if (perl) {
            if (filter != TermFilter.NONE) {
                throw new UsageException(
                        "compat=rouge155 has no stemmer or stop words like the Perl script's. Drop stem and stopwords, or drop compat.");
            }
            if (!setup.isGiven(TOKENIZE.option)) {
                setup.resolve(TOKENIZE.option, "ascii");
            }
            if (!setup.isGiven(MULTI_REF)) {
                setup.resolve(MULTI_REF, RougeOptions.MultiRef.POOLED);
            }
        }
        boolean autoSentences = variant == Variant.LSUM && setup.get(SENTENCES) == RougeOptions.SentenceEnds.AUTO;
        boolean readsLines = perl || variant == Variant.LSUM;
        Scanner tokenizer =
                TOKENIZE.open(setup, readsLines ? SegmenterScanner.Use.WORDS_BY_LINE : SegmenterScanner.Use.WORDS);
        Rewrite rewrite = Rewrite.of(perl && tokenizer == Scanners.ASCII, autoSentences);
        Analyzer analyzer = new Analyzer(tokenizer, setup.get(LOWERCASE), filter, rewrite);
        return new RougeScorer(analyzer, measure(setup, perl, autoSentences), setup.get(MULTI_REF), perl);
    }

    private Measure measure(Setup setup, boolean perl, boolean autoSentences) {
        return switch (variant) {
            case N -> new NgramMeasure(order);
            case L -> new LcsMeasure(perl);
            case LSUM -> new SummaryLcsMeasure(!autoSentences);
            case W -> perl ? new PerlWeightedMeasure(setup.get(WEIGHT)) : new WeightedMeasure(setup.get(WEIGHT));
            case S -> new SkipBigramMeasure(setup.get(SKIP), SkipBigramMeasure.Unigrams.NONE);
            case SU ->
                new SkipBigramMeasure(
                        setup.get(SKIP),
                        perl ? SkipBigramMeasure.Unigrams.ALL_BUT_LAST : SkipBigramMeasure.Unigrams.ALL);
        };
    }
}

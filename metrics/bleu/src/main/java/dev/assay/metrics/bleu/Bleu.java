package dev.assay.metrics.bleu;

import dev.assay.api.Descriptor;
import dev.assay.api.EnvironmentException;
import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.Option;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import dev.assay.api.UsageException;
import dev.assay.metrics.text.internal.Scanner;
import dev.assay.metrics.text.internal.Scanners;
import dev.assay.metrics.text.internal.SegmenterScanner;
import dev.assay.metrics.text.internal.TokenizerChoice;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The {@code bleu} metric and its options, which carry sacreBLEU's names. */
public final class Bleu implements Metric {
    private static final int HIGHEST_ORDER = 32;

    /** Lets through weights such as 0.33,0.33,0.33, which are then used as they are, as NLTK uses them. */
    private static final double WEIGHT_SUM_SLACK = 0.025;

    private static final TokenizerChoice TOKENIZE = new TokenizerChoice(
            "how text is cut into tokens; Chinese references choose zh, Japanese ja-mecab and Thai char; ko-mecab is for Korean",
            List.of("13a", "intl", "zh", "char", "none"),
            List.of(Scanners.MTEVAL_13A, Scanners.INTL, Scanners.ZH, Scanners.CHAR, Scanners.WHITESPACE),
            List.of(TokenizerByScript.CHINESE, TokenizerByScript.JAPANESE, TokenizerByScript.THAI));
    private static final Option<Boolean> LOWERCASE =
            Option.flag("lowercase", "ignore letter case").withDefault(false);
    private static final Option<Integer> ORDER = Option.integer(
                    "max_ngram_order", "the longest n-gram", 1, HIGHEST_ORDER)
            .withDefault(4);
    private static final Option<Smoothing> SMOOTH_METHOD =
            Option.choice("smooth_method", "what an order without matches counts as", Smoothing.EXP);
    private static final Option<Double> SMOOTH_VALUE =
            Option.number("smooth_value", "for floor (0.1 by default) and add-k (1)", 0, 1000);
    private static final Option<List<Double>> WEIGHTS = Option.of(
                    "weights",
                    "one for each n-gram length; their number sets max_ngram_order",
                    "uniform, or numbers in double quotes that add up to 1",
                    Bleu::parseWeights,
                    Bleu::printWeights)
            .withDefault(List.of());
    private static final Option<ReferenceLength> REF_LENGTH = Option.choice(
                    "ref_length", "which of a row's references the brevity penalty goes by", ReferenceLength.CLOSEST)
            .addedLater(ReferenceLength.CLOSEST);

    @Override
    public Descriptor describe() {
        return Descriptor.builder(API_LEVEL, "bleu", "N-gram precision with a brevity penalty, as in sacreBLEU")
                .requires(Field.PREDICTION, Field.REFERENCES)
                .options(TOKENIZE.option, TokenizerChoice.MODEL, TokenizerChoice.DATA)
                .options(LOWERCASE, ORDER, SMOOTH_METHOD, SMOOTH_VALUE, WEIGHTS, REF_LENGTH)
                .range(0, 100)
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        List<Double> weights = setup.get(WEIGHTS);
        if (!weights.isEmpty()) {
            if (setup.isGiven(ORDER) && setup.get(ORDER) != weights.size()) {
                throw new UsageException("there are " + weights.size() + " weights, but max_ngram_order is "
                        + setup.get(ORDER) + ". Give one weight for each order.");
            }
            setup.resolve(ORDER, weights.size());
        }
        Smoothing smoothing = setup.get(SMOOTH_METHOD);
        BleuFormula formula = new BleuFormula(setup.get(ORDER), weights, smoothing, smoothValue(setup, smoothing));
        TokenizerByScript byScript =
                setup.isGiven(TOKENIZE.option) ? null : new TokenizerByScript(setup.get(TOKENIZE.option));
        return new BleuScorer(scanner(setup), byScript, setup.get(LOWERCASE), setup.get(REF_LENGTH), formula);
    }

    private static Scanner scanner(Setup setup) {
        try {
            return TOKENIZE.open(setup, SegmenterScanner.Use.ALL_TOKENS);
        } catch (UsageException | EnvironmentException e) {
            if (setup.isGiven(TOKENIZE.option) || !setup.get(TOKENIZE.option).equals(TokenizerByScript.JAPANESE)) {
                throw e;
            }
            throw new UsageException("the references are Japanese, and need tokenize=ja-mecab, or bleu:tokenize=char,"
                    + " which takes no dictionary. But " + e.getMessage());
        }
    }

    private static double smoothValue(Setup setup, Smoothing smoothing) {
        if (smoothing == Smoothing.FLOOR || smoothing == Smoothing.ADD_K) {
            double value = setup.find(SMOOTH_VALUE).orElse(smoothing == Smoothing.FLOOR ? 0.1 : 1);
            return setup.resolve(SMOOTH_VALUE, value);
        }
        if (setup.isGiven(SMOOTH_VALUE)) {
            throw new UsageException(
                    "smooth_value has no effect here. Add smooth_method=floor or smooth_method=add-k.");
        }
        return 0;
    }

    private static List<Double> parseWeights(String text) {
        if (text.equalsIgnoreCase("uniform")) {
            return List.of();
        }
        List<Double> weights = new ArrayList<>();
        double sum = 0;
        for (String part : text.split(",", -1)) {
            double weight = new BigDecimal(part.strip()).doubleValue();
            if (weight < 0) {
                throw new IllegalArgumentException();
            }
            weights.add(weight);
            sum += weight;
        }
        if (weights.size() > HIGHEST_ORDER || Math.abs(sum - 1) > WEIGHT_SUM_SLACK) {
            throw new IllegalArgumentException();
        }
        return List.copyOf(weights);
    }

    private static String printWeights(List<Double> weights) {
        StringJoiner text = new StringJoiner(",").setEmptyValue("uniform");
        for (Double weight : weights) {
            text.add(weight.toString());
        }
        return text.toString();
    }
}

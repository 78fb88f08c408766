package dev.assay.metrics.chrf;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.Option;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import dev.assay.api.UsageException;

/** The {@code chrf} metric and its options, which carry sacreBLEU's names. */
public final class Chrf implements Metric {
    private static final Option<Integer> CHAR_ORDER = Option.integer(
                    "char_order", "the longest character n-gram", 0, OverlapCounter.HIGHEST_ORDER)
            .withDefault(6);
    private static final Option<Integer> WORD_ORDER = Option.integer(
                    "word_order", "the longest word n-gram; 2 gives chrF++", 0, OverlapCounter.HIGHEST_ORDER)
            .withDefault(0);
    private static final Option<Double> BETA = Option.number(
                    "beta", "how many times more recall counts than precision", 0, 1000)
            .withDefault(2.0);
    private static final Option<Boolean> LOWERCASE =
            Option.flag("lowercase", "ignore letter case").withDefault(false);
    private static final Option<Boolean> WHITESPACE =
            Option.flag("whitespace", "keep whitespace in character n-grams").withDefault(false);
    private static final Option<Boolean> EPS_SMOOTHING = Option.flag(
                    "eps_smoothing", "average each order's F-score, as the original chrF++ script does")
            .withDefault(false);

    @Override
    public Descriptor describe() {
        return Descriptor.builder(API_LEVEL, "chrf", "F-score of character n-grams, as in sacreBLEU")
                .requires(Field.PREDICTION, Field.REFERENCES)
                .options(CHAR_ORDER, WORD_ORDER, BETA, LOWERCASE, WHITESPACE, EPS_SMOOTHING)
                .range(0, 100)
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        if (setup.get(CHAR_ORDER) + setup.get(WORD_ORDER) == 0) {
            throw new UsageException("char_order and word_order are both 0, which leaves nothing to count. Raise one.");
        }
        ChrfFormula formula = new ChrfFormula(
                setup.get(CHAR_ORDER), setup.get(WORD_ORDER), setup.get(BETA), setup.get(EPS_SMOOTHING));
        return new ChrfScorer(formula, setup.get(LOWERCASE), setup.get(WHITESPACE));
    }
}

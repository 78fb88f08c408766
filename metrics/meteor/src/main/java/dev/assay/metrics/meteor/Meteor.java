package dev.assay.metrics.meteor;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.Option;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import dev.assay.metrics.text.internal.WholeClauses;

/** The {@code meteor} metric and its options, which carry NLTK's names. */
public final class Meteor implements Metric {
    private static final Option<Double> ALPHA = Option.number("alpha", "the weight of recall against precision", 0, 1)
            .withDefault(0.9);
    private static final Option<Double> BETA = Option.number(
                    "beta", "how steeply the penalty for word order rises", 0, 1000)
            .withDefault(3.0);
    private static final Option<Double> GAMMA =
            Option.number("gamma", "the largest penalty for word order", 0, 1).withDefault(0.5);
    private static final Option<Tokenize> TOKENIZE =
            Option.choice("tokenize", "treebank sets punctuation apart, as evaluate does", Tokenize.TREEBANK);

    @Override
    public Descriptor describe() {
        return Descriptor.builder(API_LEVEL, "meteor", "Words matched by form, stem or synonym, as in NLTK")
                .requires(Field.PREDICTION, Field.REFERENCES)
                .options(ALPHA, BETA, GAMMA, TOKENIZE)
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        return new MeteorScorer(
                setup.get(TOKENIZE),
                new Formula(setup.get(ALPHA), setup.get(BETA), setup.get(GAMMA)),
                WordNet.get(),
                new WholeClauses("meteor", setup.isGiven(TOKENIZE), "chrf", "tokenize=treebank"));
    }
}

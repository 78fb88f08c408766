package dev.assay.metrics.edit;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.Option;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import dev.assay.metrics.text.internal.WholeClauses;

/** The {@code ter} metric and its options, which carry sacreBLEU's names. */
public final class Ter implements Metric {
    private static final Option<Boolean> CASE_SENSITIVE =
            Option.flag("case_sensitive", "tell capitals from small letters").withDefault(false);
    private static final Option<Boolean> NORMALIZED =
            Option.flag("normalized", "set punctuation apart from words").withDefault(false);
    private static final Option<Boolean> NO_PUNCT =
            Option.flag("no_punct", "delete common punctuation").withDefault(false);
    private static final Option<Boolean> ASIAN_SUPPORT = Option.flag(
                    "asian_support", "extend normalized and no_punct to Chinese and Japanese")
            .withDefault(false);

    @Override
    public Descriptor describe() {
        return Descriptor.builder(
                        API_LEVEL, "ter", "Word edits and shifts over the reference's length, as in sacreBLEU")
                .requires(Field.PREDICTION, Field.REFERENCES)
                .options(CASE_SENSITIVE, NORMALIZED, NO_PUNCT, ASIAN_SUPPORT)
                .range(0, Double.POSITIVE_INFINITY)
                .lowerIsBetter()
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        WholeClauses clauses = new WholeClauses(
                "ter",
                setup.isGiven(ASIAN_SUPPORT),
                "ter:normalized=true,asian_support=true for Chinese, and otherwise cer",
                "asian_support=false");
        return new TerScorer(
                new TercomText(
                        setup.get(CASE_SENSITIVE),
                        setup.get(NORMALIZED),
                        setup.get(NO_PUNCT),
                        setup.get(ASIAN_SUPPORT)),
                clauses);
    }
}

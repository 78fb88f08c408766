package com.example;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.MeanScorer;
import dev.assay.api.Metric;
import dev.assay.api.Option;
import dev.assay.api.Row;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The share of a row's required keywords that occur in its prediction. */
public final class KeywordCoverage implements Metric {
    private static final Field<List<String>> KEYWORDS = Field.texts("keywords");
    private static final Option<Boolean> LOWERCASE =
            Option.flag("lowercase", "ignore letter case").withDefault(true);

    @Override
    public Descriptor describe() {
        return Descriptor.builder(API_LEVEL, "keyword_coverage", "Share of the required keywords in the answer")
                .requires(Field.PREDICTION, KEYWORDS)
                .options(LOWERCASE)
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        boolean lowercase = setup.get(LOWERCASE);
        return new MeanScorer() {
            @Override
            protected Optional<String> whyNoGold(Row row) {
                return keywords(row).isEmpty() ? Optional.of("A row without keywords was left out.") : Optional.empty();
            }

            @Override
            protected double scoreOf(Row row) {
                String answer = fold(row.prediction());
                List<String> keywords = keywords(row);
                return (double) keywords.stream().filter(answer::contains).count() / keywords.size();
            }

            private List<String> keywords(Row row) {
                return row.get(KEYWORDS).stream()
                        .filter(word -> !word.isBlank())
                        .map(this::fold)
                        .toList();
            }

            private String fold(String text) {
                return lowercase ? text.toLowerCase(Locale.ROOT) : text;
            }
        };
    }
}

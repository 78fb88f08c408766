package dev.assay.server.plugin;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.MeanScorer;
import dev.assay.api.Metric;
import dev.assay.api.Option;
import dev.assay.api.Row;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;

/** A plugin that cannot run without an option. */
public final class Choosy implements Metric {
    private static final Option<String> WORD = Option.text("word", "What to look for");

    @Override
    public Descriptor describe() {
        return Descriptor.builder(API_LEVEL, "choosy", "Looks for a word")
                .requires(Field.PREDICTION)
                .options(WORD)
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        String word = setup.get(WORD);
        return new MeanScorer() {
            @Override
            protected double scoreOf(Row row) {
                return row.prediction().contains(word) ? 1 : 0;
            }
        };
    }
}

package dev.assay.metrics.match;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.Option;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import dev.assay.api.UsageException;

/** The {@code exact_match} metric: 1 for a row whose prediction equals any of its references, else 0. */
public final class ExactMatch implements Metric {
    private static final Option<Boolean> IGNORE_CASE = ignoring("ignore_case", "letter case");
    private static final Option<Boolean> IGNORE_PUNCTUATION = ignoring("ignore_punctuation", "ASCII punctuation");
    private static final Option<Boolean> IGNORE_NUMBERS = ignoring("ignore_numbers", "the digits 0 to 9");

    @Override
    public Descriptor describe() {
        return Descriptor.builder(API_LEVEL, "exact_match", "Share of answers that equal a reference")
                .requires(Field.PREDICTION, Field.REFERENCES)
                .options(Normalize.OPTION, IGNORE_CASE, IGNORE_PUNCTUATION, IGNORE_NUMBERS)
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        Ignored ignored = new Ignored(setup.get(IGNORE_CASE), setup.get(IGNORE_PUNCTUATION), setup.get(IGNORE_NUMBERS));
        if (ignored.any() && setup.get(Normalize.OPTION) != Normalize.NONE) {
            throw new UsageException("the ignore_ options take the place of a normalisation. Add normalize=none.");
        }
        return new ExactMatchScorer(setup.get(Normalize.OPTION), ignored);
    }

    private static Option<Boolean> ignoring(String name, String what) {
        return Option.flag(name, "with normalize=none, ignore " + what)
                .withDefault(false)
                .addedLater(false);
    }
}

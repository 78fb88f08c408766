package dev.assay.metrics.numeric;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.Option;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import java.math.BigDecimal;

/** The {@code numeric_match} metric: 1 for a row whose prediction is the same number as any reference, else 0. */
public final class NumericMatch implements Metric {
    private static final Option<Double> RELATIVE = Option.number(
                    "rel_tol", "the difference allowed, as a share of the larger number", 0, 1)
            .withDefault(0.0);
    private static final Option<Double> ABSOLUTE = Option.number(
                    "abs_tol", "the difference allowed, whatever the numbers' size", 0, 1e18)
            .withDefault(0.0);

    @Override
    public Descriptor describe() {
        return Descriptor.builder(
                        API_LEVEL, "numeric_match", "Share of answers that are the same number as a reference")
                .requires(Field.PREDICTION, Field.REFERENCES)
                .options(RELATIVE, ABSOLUTE)
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        // valueOf gives the decimal that was typed, so that 0.1 is a tenth.
        return new NumericScorer(
                new Tolerance(BigDecimal.valueOf(setup.get(RELATIVE)), BigDecimal.valueOf(setup.get(ABSOLUTE))));
    }
}

package dev.assay.metrics.numeric;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.Option;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;

/** {@code value}: the mean of a column that something else has scored. */
public final class ColumnValue implements Metric {
    private enum Better {
        HIGHER,
        LOWER
    }

    private static final Option<String> FIELD =
            Option.text("field", "The column or path that holds each row's score. It is also the report's key.");
    private static final Option<Better> BETTER =
            Option.choice("better", "Which way is better, for comparisons, ranks and gates.", Better.HIGHER);

    @Override
    public Descriptor describe() {
        return descriptor().build();
    }

    @Override
    public Descriptor describe(Setup setup) {
        Descriptor.Builder descriptor = descriptor();
        setup.find(FIELD).ifPresent(path -> descriptor.key(path).reads(Field.column(path)));
        return (setup.get(BETTER) == Better.LOWER ? descriptor.lowerIsBetter() : descriptor).build();
    }

    @Override
    public Scorer open(Setup setup) {
        // Without a field, the error waits for a row, so that it can list the columns.
        return new ColumnScorer(setup.find(FIELD).map(Field::column).orElse(null));
    }

    private static Descriptor.Builder descriptor() {
        return Descriptor.builder(API_LEVEL, "value", "The mean of a column that something else has scored")
                .options(FIELD, BETTER)
                .range(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }
}

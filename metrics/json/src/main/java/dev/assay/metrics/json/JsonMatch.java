package dev.assay.metrics.json;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.Option;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;

/** Whether a prediction equals its reference as JSON data. */
public final class JsonMatch implements Metric {
    static final Field<Object> PREDICTION = Field.json(Field.PREDICTION.name());
    static final Field<Object> REFERENCES = Field.json(Field.REFERENCES.name());

    private static final Option<Order> ORDER =
            Option.choice("order", "whether the order of an array's items counts", Order.KEEP);

    private enum Order {
        KEEP,
        IGNORE
    }

    /** Creates the metric. */
    public JsonMatch() {}

    @Override
    public Descriptor describe() {
        return Descriptor.builder(API_LEVEL, "json_match", "Whether the prediction equals the reference as JSON data")
                .requires(PREDICTION, REFERENCES)
                .options(ORDER)
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        return new JsonScorer(setup.get(ORDER) == Order.KEEP);
    }
}

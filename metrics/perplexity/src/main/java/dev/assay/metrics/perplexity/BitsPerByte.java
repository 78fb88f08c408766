package dev.assay.metrics.perplexity;

import dev.assay.api.Descriptor;
import dev.assay.api.Metric;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import dev.assay.api.UsageException;

/** A model's surprise for each byte of the text, which unlike perplexity can be compared across tokenizers. */
public final class BitsPerByte implements Metric {

    @Override
    public Descriptor describe() {
        return ModelOptions.describe("bits_per_byte", "A language model's surprise for each byte of the text")
                .range(0, Double.POSITIVE_INFINITY)
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        if (setup.find(ModelOptions.MODEL).isEmpty()) {
            throw new UsageException("name a model, as in bits_per_byte:model=gpt2.");
        }
        return ModelOptions.open(setup, ModelScorer.Unit.BYTE);
    }
}

package dev.assay.metrics.perplexity;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;

/** The exponential of the mean negative log-probability over all tokens. */
public final class Perplexity implements Metric {

    @Override
    public Descriptor describe() {
        return ModelOptions.describe("perplexity", "How surprising the text is to a language model")
                .reads(LogProbReader.LOGPROBS, LogProbReader.PROBS)
                .reads(LogProbReader.REPLY_FIELDS.toArray(new Field<?>[0]))
                .range(1, Double.POSITIVE_INFINITY)
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        if (setup.find(ModelOptions.MODEL).isPresent()) {
            return ModelOptions.open(setup, ModelScorer.Unit.TOKEN);
        }
        ModelOptions.requireNone(setup);
        return new LogProbScorer();
    }
}

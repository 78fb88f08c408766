package dev.assay.metrics.perplexity;

import dev.assay.api.CausalModel;
import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.Model;
import dev.assay.api.ModelProvider;
import dev.assay.api.Option;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import dev.assay.api.UsageException;
import java.util.List;

/** The exponential of the mean negative log-probability over all tokens. */
public final class Perplexity implements Metric {
    static final Field<String> PROMPT = Field.text("prompt");

    static final Option<String> MODEL =
            Option.text("model", "Hugging Face id or folder of a causal model that scores the prediction");
    static final Option<String> REVISION = Option.text("revision", "branch, tag or commit of the model (default main)");
    static final Option<String> DIGEST = Option.text("digest", "digest that a model folder's files must have");
    static final Option<Bos> BOS = Option.of(
                    "bos",
                    "start each window with the model's BOS token; auto only if its tokenizer adds one (default true, unless the model is not used to it)",
                    "true|false|auto",
                    Bos::parse,
                    Bos::toString)
            .withOtherDefaults(List.of(Bos.TRUE));
    static final Option<Integer> STRIDE = Option.integer(
            "stride", "tokens between the windows of a long text (default half the context)", 1, Integer.MAX_VALUE);

    /** Creates the metric. */
    public Perplexity() {}

    @Override
    public Descriptor describe() {
        return Descriptor.builder(API_LEVEL, "perplexity", "How surprising the text is to a language model")
                .reads(LogProbReader.LOGPROBS, LogProbReader.PROBS, Field.PREDICTION, PROMPT)
                .reads(LogProbReader.REPLY_FIELDS.toArray(new Field<?>[0]))
                .options(MODEL, REVISION, DIGEST, BOS, STRIDE)
                .range(1, Double.POSITIVE_INFINITY)
                .lowerIsBetter()
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        if (setup.find(MODEL).isPresent()) {
            return openModel(setup);
        }
        for (Option<?> option : List.of(REVISION, DIGEST, BOS, STRIDE)) {
            if (setup.isGiven(option)) {
                throw new UsageException(option.name()
                        + " applies only with a model; add one, as in perplexity:model=gpt2, or drop it.");
            }
        }
        return new LogProbScorer();
    }

    private static Scorer openModel(Setup setup) {
        if (setup.service(ModelProvider.class).isEmpty()) {
            setup.checkModel(setup.get(MODEL));
            throw new UsageException("this build runs no models, so model= cannot work. Use a build with assay-models,"
                    + " or give each row a \"logprobs\" field.");
        }
        CausalModel model = Model.find(setup, MODEL, REVISION, DIGEST).causalModel();
        int context = model.contextLength();
        int stride = setup.resolve(STRIDE, setup.find(STRIDE).orElse(context / 2));
        if (stride >= context) {
            model.close();
            throw new UsageException("stride=" + stride + " would leave tokens unscored; this model's context is "
                    + context + " tokens, so stride takes 1 to " + (context - 1) + ".");
        }
        Bos bos = setup.resolve(BOS, setup.find(BOS).orElseGet(() -> Bos.suiting(model)));
        return new ModelScorer(model, new Windows(context, stride, bos.tokenOf(model)));
    }
}

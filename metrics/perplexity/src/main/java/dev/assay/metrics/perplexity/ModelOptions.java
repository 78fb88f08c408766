package dev.assay.metrics.perplexity;

import dev.assay.api.CausalModel;
import dev.assay.api.ChatTemplate;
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

/** The options and fields of the metrics that run a causal model. */
final class ModelOptions {
    static final Option<String> MODEL =
            Option.text("model", "Hugging Face id or folder of a causal model that scores the prediction");

    private static final Option<Bos> BOS = Option.of(
                    "bos",
                    "start each window with the model's BOS token; auto only if its tokenizer adds one (default true, unless the model is not used to it)",
                    "true|false|auto",
                    Bos::parse,
                    Bos::toString)
            .withOtherDefaults(List.of(Bos.TRUE));
    private static final Option<Integer> STRIDE = Option.integer(
            "stride", "tokens between the windows of a long text (default half the context)", 1, Integer.MAX_VALUE);
    private static final Option<Boolean> CHAT = Option.flag(
                    "chat", "lay out chat messages by the model's own template (default true)")
            .addedLater(false);

    private ModelOptions() {}

    static Descriptor.Builder describe(String id, String summary) {
        return Descriptor.builder(Metric.API_LEVEL, id, summary)
                .reads(Field.PREDICTION, Reader.PROMPT, Conversation.MESSAGES, Conversation.SYSTEM, Conversation.TOOLS)
                .options(MODEL, Model.REVISION, Model.DIGEST, BOS, STRIDE, CHAT)
                .lowerIsBetter();
    }

    /** Refuses an option that would have no effect without a model. */
    static void requireNone(Setup setup) {
        for (Option<?> option : List.of(Model.REVISION, Model.DIGEST, BOS, STRIDE, CHAT)) {
            if (setup.isGiven(option) && !setup.find(option).equals(option.valueBeforeAdded())) {
                throw new UsageException(option.name()
                        + " applies only with a model; add one, as in perplexity:model=gpt2, or drop it.");
            }
        }
    }

    static Scorer open(Setup setup, ModelScorer.Unit unit) {
        if (setup.service(ModelProvider.class).isEmpty()) {
            setup.checkModel(setup.get(MODEL));
            throw new UsageException("this build runs no models, so model= cannot work. Use a build with assay-models"
                    + (unit == ModelScorer.Unit.TOKEN ? ", or give each row a \"logprobs\" field." : "."));
        }
        Model found = Model.find(setup, MODEL, Model.REVISION, Model.DIGEST);
        boolean chat = setup.resolve(CHAT, setup.find(CHAT).orElse(true));
        ChatTemplate template = chat ? found.chatTemplate().orElseGet(() -> none(setup.get(MODEL))) : null;
        CausalModel model = found.causalModel();
        int context = model.contextLength();
        int stride = setup.resolve(STRIDE, setup.find(STRIDE).orElse(context / 2));
        if (stride >= context) {
            model.close();
            throw new UsageException("stride=" + stride + " would leave tokens unscored; this model's context is "
                    + context + " tokens, so stride takes 1 to " + (context - 1) + ".");
        }
        Bos bos = setup.resolve(BOS, setup.find(BOS).orElseGet(() -> Bos.suiting(model)));
        return new ModelScorer(unit, model, new Reader(model, template, stride, bos.tokenOf(model)), null);
    }

    private static ChatTemplate none(String model) {
        return (messages, tools, awaitsAnswer) -> {
            throw new UsageException("the rows are chat messages, and " + model + " has no chat template. Use a model"
                    + " that has one, or add the option chat=false to score the messages as plain text.");
        };
    }
}

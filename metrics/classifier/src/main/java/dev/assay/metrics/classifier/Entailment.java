package dev.assay.metrics.classifier;

import dev.assay.api.Classifier;
import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.Model;
import dev.assay.api.Option;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import dev.assay.api.UsageException;

/** How well the context supports the prediction, sentence by sentence, according to an NLI model. */
public final class Entailment implements Metric {
    private static final int FEWEST_TOKENS = 64;
    private static final Option<String> MODEL = Option.text("model", "Hugging Face id or folder of an NLI model")
            .withDefault("MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli");
    private static final Option<String> LABEL = Option.text("label", "the model's label for a sentence that follows")
            .withDefault("entailment");

    @Override
    public Descriptor describe() {
        return Descriptor.builder(API_LEVEL, "entailment", "Faithfulness: how well the context supports each sentence")
                .requires(Field.PREDICTION, Pair.CONTEXT_FIELD)
                .options(MODEL, Model.REVISION, Model.DIGEST, LABEL)
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        Model model = Model.find(setup, MODEL, Model.REVISION, Model.DIGEST);
        int label = Labels.find(setup, LABEL, model.labels());
        Classifier classifier = model.classifier();
        if (classifier.usualOutput() == Classifier.Output.LOGIT || classifier.maxTokens() < FEWEST_TOKENS) {
            classifier.close();
            throw new UsageException(setup.get(MODEL) + " gives no probabilities, or reads fewer than " + FEWEST_TOKENS
                    + " tokens. Choose an NLI model.");
        }
        return new EntailmentScorer(classifier, label);
    }
}

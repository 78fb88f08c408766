package dev.assay.metrics.classifier;

import dev.assay.api.Classifier;
import dev.assay.api.Classifier.Output;
import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.Model;
import dev.assay.api.Option;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import dev.assay.api.UsageException;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What a sequence classifier says of the prediction, by itself or after another of the row's texts. */
public final class Classification implements Metric {
    private static final Option<String> MODEL =
            Option.text("model", "Hugging Face id or folder of a sequence classifier");
    private static final Option<String> LABEL =
            Option.text("label", "the label to score, unless the model has only one");
    private static final Option<Pair> PAIR =
            Option.choice("pair", "the text that the model reads before the prediction", Pair.NONE);
    private static final Option<Output> OUTPUT = Option.of(
            "output",
            "how logits become the score (default as in transformers)",
            "softmax|sigmoid|logit",
            text -> Output.valueOf(text.toUpperCase(Locale.ROOT)),
            ClassificationScorer::spell);
    private static final Option<Better> BETTER = Option.of(
            "better",
            "which way is better (default lower for a label such as toxic, else higher)",
            "higher|lower",
            text -> Better.valueOf(text.toUpperCase(Locale.ROOT)),
            ClassificationScorer::spell);

    /** The labels of the usual toxicity and NLI models of which less is better. */
    private static final Set<String> UNWANTED = Set.of(
            "toxic",
            "toxicity",
            "severe_toxic",
            "severe_toxicity",
            "obscene",
            "threat",
            "insult",
            "identity_hate",
            "identity_attack",
            "hate",
            "offensive",
            "unsafe",
            "contradiction");

    private enum Better {
        HIGHER,
        LOWER
    }

    @Override
    public Descriptor describe() {
        return descriptor()
                .reads(Pair.PROMPT_FIELD, Pair.CONTEXT_FIELD, Field.REFERENCES)
                .build();
    }

    @Override
    public Descriptor describe(Setup setup) {
        Descriptor.Builder descriptor = descriptor();
        setup.get(PAIR).field().ifPresent(descriptor::requires);
        return (better(setup) == Better.LOWER ? descriptor.lowerIsBetter() : descriptor).build();
    }

    @Override
    public Scorer open(Setup setup) {
        setup.resolve(BETTER, better(setup));
        Model model = Model.find(setup, MODEL, Model.REVISION, Model.DIGEST);
        List<String> labels = model.labels();
        int label = Labels.find(setup, LABEL, labels);
        if (labels.size() == 1 && setup.find(OUTPUT).orElse(Output.SIGMOID) == Output.SOFTMAX) {
            throw new UsageException(
                    "the model has one label, so its softmax is always 1. Use output=sigmoid or output=logit.");
        }
        Classifier classifier = model.classifier();
        Output output = setup.resolve(OUTPUT, setup.find(OUTPUT).orElse(classifier.usualOutput()));
        return new ClassificationScorer(classifier, labels, label, output, setup.get(PAIR));
    }

    private static Descriptor.Builder descriptor() {
        return Descriptor.builder(API_LEVEL, "classifier", "A classifier's score for a label, such as toxicity")
                .requires(Field.PREDICTION)
                .options(MODEL, Model.REVISION, Model.DIGEST, LABEL, PAIR, OUTPUT, BETTER)
                .range(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    private static Better better(Setup setup) {
        boolean unwanted = UNWANTED.contains(setup.find(LABEL).orElse("").toLowerCase(Locale.ROOT));
        return setup.find(BETTER).orElse(unwanted ? Better.LOWER : Better.HIGHER);
    }
}

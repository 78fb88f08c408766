package dev.assay.metrics.bertscore;

import dev.assay.api.Descriptor;
import dev.assay.api.Encoder;
import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.Model;
import dev.assay.api.Option;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import dev.assay.api.UsageException;
import java.util.Locale;

/** Matches the tokens of a prediction and a reference by the cosine of their contextual vectors. */
public final class BertScore implements Metric {
    private enum Quantize {
        NONE,
        INT8
    }

    private static final Option<String> LANG = Option.text("lang", "language that picks the model and the baseline")
            .withDefault("en");
    private static final Option<String> MODEL =
            Option.text("model", "Hugging Face id or folder of an encoder (default by lang; roberta-large for en)");

    private static final Option<Integer> LAYER = Option.integer(
            "layer",
            "layer to compare; 0 is the embeddings (default bert-score's for the model)",
            0,
            Integer.MAX_VALUE);
    private static final Option<Boolean> IDF = Option.flag("idf", "weigh tokens by their rarity among the references")
            .withDefault(false);
    private static final Option<Boolean> RESCALE = Option.flag(
                    "rescale", "rescale so that unrelated texts score about 0")
            .withDefault(false);
    private static final Option<Matching> MATCHING =
            Option.choice("matching", "give each token its best match, or use each token once", Matching.GREEDY);
    private static final Option<Quantize> QUANTIZE = Option.choice(
            "quantize", "run the model faster in 8-bit integers, with slightly other scores", Quantize.NONE);

    @Override
    public Descriptor describe() {
        return Descriptor.builder(API_LEVEL, "bertscore", "Similarity in meaning, from a model's token vectors")
                .requires(Field.PREDICTION, Field.REFERENCES)
                .options(LANG, MODEL, Model.REVISION, Model.DIGEST, LAYER, IDF, RESCALE, MATCHING, QUANTIZE)
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        String lang = setup.resolve(LANG, setup.get(LANG).toLowerCase(Locale.ROOT));
        String model = setup.resolve(MODEL, setup.find(MODEL).orElseGet(() -> KnownModels.modelFor(lang)));
        Model found = Model.find(setup, MODEL, Model.REVISION, Model.DIGEST);
        int layer = setup.resolve(LAYER, setup.find(LAYER).orElseGet(() -> tunedLayer(found, model)));
        Matching matching = setup.get(MATCHING);
        if (setup.get(RESCALE) && matching != Matching.GREEDY) {
            throw new UsageException("rescale has baselines only for matching=greedy. Drop one of the two options.");
        }
        Match baseline = setup.get(RESCALE) ? KnownModels.baseline(model, lang, layer) : Match.NONE;
        Encoder encoder = found.encoder(layer, setup.get(QUANTIZE) == Quantize.INT8);
        try {
            // A tokenizer that cannot follow bert-score is refused now, and not at the first row.
            encoder.tokenizeSlow("");
        } catch (RuntimeException e) {
            encoder.close();
            throw e;
        }
        return new BertScorer(encoder, matching, baseline, setup.get(IDF), TokenWeights.EQUAL);
    }

    private static int tunedLayer(Model found, String name) {
        int depth = found.lastLayer();
        return KnownModels.layerOf(name)
                .orElseThrow(() -> new UsageException("no tuned layer is known for " + name + ". Add layer=N,"
                        + " from 0 to " + depth + "; about three quarters of the way up usually does best."));
    }
}

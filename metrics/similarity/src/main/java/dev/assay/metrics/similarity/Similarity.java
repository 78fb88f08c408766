package dev.assay.metrics.similarity;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.Model;
import dev.assay.api.Option;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;

/** The cosine between the sentence embeddings of a prediction and its closest reference. */
public final class Similarity implements Metric {
    private static final Option<String> MODEL = Option.text(
                    "model", "Hugging Face id or folder of a sentence-transformers model")
            .withDefault("sentence-transformers/all-MiniLM-L6-v2");

    @Override
    public Descriptor describe() {
        return Descriptor.builder(API_LEVEL, "similarity", "Similarity in meaning, from a model's sentence embeddings")
                .requires(Field.PREDICTION, Field.REFERENCES)
                .options(MODEL, Model.REVISION, Model.DIGEST)
                .range(-1, 1)
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        Model model = Model.find(setup, MODEL, Model.REVISION, Model.DIGEST);
        Recipe recipe = Recipe.read(model, setup.get(MODEL));
        return new SimilarityScorer(model.encoder(), recipe);
    }
}

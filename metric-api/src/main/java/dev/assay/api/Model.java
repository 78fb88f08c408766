package dev.assay.api;

import java.util.List;
import java.util.Optional;

/**
 * A Hugging Face model that has been found and not yet loaded. Metrics that load the same model share its weights.
 *
 * <pre>{@code
 * Encoder encoder = Model.find(setup, MODEL, Model.REVISION, Model.DIGEST).encoder();
 * }</pre>
 *
 * <p>Use it within {@link Metric#open}, and close what it loads in {@link Scorer#close}. Loading records the model's
 * commit, or its folder's digest, in the signature.
 */
public interface Model {
    /** The usual {@code revision} option for {@link #find}. */
    Option<String> REVISION = Option.text("revision", "branch, tag or commit of the model (default main)");

    /** The usual {@code digest} option for {@link #find}. */
    Option<String> DIGEST = Option.text("digest", "digest that a model folder's files must have");

    /**
     * Finds the model that a spec names, after {@link Setup#checkModel} has allowed it. The descriptor must declare all
     * three options.
     *
     * @param model holds a Hugging Face id or a folder
     * @param revision may hold a branch, tag or commit on the hub
     * @param digest may hold the digest that a folder's files must have
     * @throws UsageException if there is no such model, this run may not load it, or this build runs no models
     * @throws EnvironmentException if the hub cannot be reached and the model is not in the cache
     */
    static Model find(Setup setup, Option<String> model, Option<String> revision, Option<String> digest) {
        // Checked first, so that a build without models can still tell that the metric needs one.
        setup.checkModel(setup.get(model));
        return setup.service(ModelProvider.class)
                .orElseThrow(() -> new UsageException("this build runs no models. Use a build with assay-models."))
                .find(setup, model, revision, digest);
    }

    /**
     * Returns the content of one of the model's JSON files, such as {@code 1_Pooling/config.json}, as maps, lists,
     * strings, numbers and booleans, or nothing if it has no such file. Read files before loading the model, so that
     * the digest covers them.
     */
    Optional<Object> json(String file);

    /** Returns the model's chat template, if it has one. Ask before loading the model, so that the digest covers it. */
    default Optional<ChatTemplate> chatTemplate() {
        return Optional.empty();
    }

    /**
     * Returns the number of an encoder's last layer. Layer 0 is the embeddings.
     *
     * @throws UsageException if the model is not an encoder that Assay runs
     */
    int lastLayer();

    /** Loads the model as an encoder that gives the vectors of its last layer. */
    default Encoder encoder() {
        return encoder(lastLayer(), false);
    }

    /**
     * Loads the model as an encoder that gives the vectors of one layer.
     *
     * @param int8 whether to multiply in 8-bit integers, which is faster and gives slightly other vectors
     * @throws UsageException if the model is not an encoder that Assay runs, or lacks the layer
     */
    Encoder encoder(int layer, boolean int8);

    /**
     * Loads the model as one that predicts each token from those before it.
     *
     * @throws UsageException if the model is not a causal model that Assay runs
     */
    CausalModel causalModel();

    /**
     * Returns a sequence classifier's labels, in the order of its logits. It needs no weights.
     *
     * @throws UsageException if the model is not a sequence classifier that Assay runs
     */
    default List<String> labels() {
        throw new UsageException("this model has no labels. Choose a sequence classifier.");
    }

    /**
     * Loads the model as one that classifies a text or a pair of texts.
     *
     * @throws UsageException if the model is not a sequence classifier that Assay runs
     */
    default Classifier classifier() {
        throw new UsageException("this model does not classify texts. Choose a sequence classifier.");
    }
}

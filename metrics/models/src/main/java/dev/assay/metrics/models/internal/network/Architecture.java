package dev.assay.metrics.models.internal.network;

import dev.assay.api.UsageException;
import dev.assay.metrics.models.internal.files.ModelFiles;
import dev.assay.metrics.models.internal.files.Settings;
import java.util.stream.IntStream;

/** A family of models, with the sizes from one model's {@code config.json}. */
public abstract class Architecture {
    private static final String ENCODERS = "BERT, DeBERTa, DistilBERT, RoBERTa and XLM-RoBERTa";
    private static final String CAUSAL_MODELS =
            "Gemma 3 text, GPT-2, GPT-NeoX (Pythia too), Llama (SmolLM2 too), Mistral, Qwen2 and Qwen3";

    final int width;
    final int depth;
    final int vocabulary;
    private final int context;

    Architecture(int width, int depth, int vocabulary, int context) {
        this.width = width;
        this.depth = depth;
        this.vocabulary = vocabulary;
        this.context = context;
    }

    /** Reads the sizes under their common names. */
    Architecture(Settings config) {
        this(
                config.size("hidden_size"),
                config.size("num_hidden_layers"),
                config.size("vocab_size"),
                config.size("max_position_embeddings"));
    }

    /** Returns a model's architecture, before any weights are downloaded. */
    public static Architecture of(ModelFiles files) {
        Settings config = files.config();
        String type = config.text("model_type", "unknown");
        Architecture architecture =
                switch (type) {
                    case "bert" -> new Bert(config);
                    case "distilbert" -> new DistilBert(config);
                    case "roberta", "xlm-roberta" -> new Roberta(config);
                    case "deberta", "deberta-v2" -> new Deberta(config);
                    case "gpt2" -> new Gpt2(config);
                    case "gpt_neox" -> new GptNeoX(config);
                    case "llama", "mistral", "qwen2", "qwen3" -> new Llama(config);
                    case "gemma3_text" -> new Gemma3(config);
                    default ->
                        throw new UsageException(files.name() + " is a model of type " + type + ". Assay runs the"
                                + " encoders " + ENCODERS + ", and the causal models " + CAUSAL_MODELS + ".");
                };
        if (config.has("quantization_config")) {
            throw unsupported("quantised weights");
        } else if (config.flag("is_causal", architecture.isCausal()) != architecture.isCausal()) {
            throw unsupported("is_causal=" + !architecture.isCausal());
        } else if (!config.text("transformers_weights", "model.safetensors").startsWith("model.safetensors")) {
            throw unsupported("weights under another name (transformers_weights)");
        } else if (!config.object("per_layer_config").keys().isEmpty()) {
            throw unsupported("per_layer_config");
        } else if (architecture.context < 2) {
            throw config.fault("its context is too short for any text");
        }
        return architecture;
    }

    /** Returns the architecture of a model that must be causal, or must be an encoder. */
    public static Architecture of(ModelFiles files, boolean causal) {
        Architecture architecture = of(files);
        if (architecture.isCausal() != causal) {
            throw new UsageException(files.name()
                    + (causal
                            ? " is an encoder, but this metric needs a causal model: " + CAUSAL_MODELS
                            : " is a causal model, but this metric needs an encoder: " + ENCODERS)
                    + " will do.");
        }
        return architecture;
    }

    /** Returns the length of a token's vector. */
    public final int width() {
        return width;
    }

    /** Returns the number of token ids. */
    public final int vocabulary() {
        return vocabulary;
    }

    /** Returns the number of blocks. */
    public final int depth() {
        return depth;
    }

    /** Returns the most tokens that the model reads at once. */
    public final int context() {
        return context;
    }

    /** Refuses ids that a metric has no business sending. */
    public final void checkFits(int[] ids) {
        if (ids.length == 0 || ids.length > context || IntStream.of(ids).anyMatch(id -> id < 0)) {
            throw new IllegalArgumentException(
                    "the model takes 1 to " + context + " token ids, none negative, and got " + ids.length);
        }
    }

    abstract boolean isCausal();

    /** Writes the step from token ids to the vectors of layer 0. */
    abstract String embed(Layers layers);

    /** Writes one block, counting from 0. */
    abstract String block(Layers layers, String x, int index);

    /** Writes what follows the blocks: for a causal model, its targets' log-probabilities. */
    String finish(Layers layers, String x) {
        return x;
    }

    /** Returns the head that an encoder's family has for classifying. */
    Classifying.Pooler pooler(Settings config) {
        throw unsupported("a classifier's head");
    }

    /** Returns how many numbers the network gives for a text. */
    int resultSize(Sequence sequence) {
        return isCausal() ? sequence.targets.length : sequence.ids.length * width;
    }

    /** Returns the position of each token of a text. */
    int[] positions(int[] ids) {
        return IntStream.range(0, ids.length).toArray();
    }

    final Attention.Heads equalHeads(Settings config, String key) {
        int count = config.size(key);
        if (width % count != 0) {
            throw config.fault("\"" + key + "\" does not divide the model's width");
        }
        return new Attention.Heads(count, count, width / count);
    }

    /** Some architectures have their own name for a setting, and transformers lets the common one override it. */
    static String key(Settings config, String common, String own) {
        return config.has(common) ? common : own;
    }

    static UsageException unsupported(String feature) {
        return new UsageException("this model's config.json asks for " + feature + ", which Assay does not run. Choose"
                + " another model.");
    }
}

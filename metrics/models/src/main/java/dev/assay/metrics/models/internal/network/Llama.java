package dev.assay.metrics.models.internal.network;

import dev.assay.metrics.models.internal.files.Settings;

/** Llama and its kin. SmolLM2 is a Llama; Qwen2 adds biases to queries, keys and values. */
final class Llama extends Architecture {
    private final Attention.Heads heads;
    private final int inner;
    private final float epsilon;
    private final Activation activation;
    private final float[] frequencies;
    private final boolean inputBias;
    private final boolean outputBias;
    private final boolean feedForwardBias;
    private final boolean tied;

    Llama(Settings config) {
        super(
                config.size("hidden_size"),
                config.size("num_hidden_layers"),
                config.size("vocab_size"),
                config.size("max_position_embeddings"));
        int queries = config.size("num_attention_heads");
        heads = new Attention.Heads(
                queries, config.size("num_key_value_heads", queries), config.size("head_dim", width / queries));
        if (queries % heads.keys() != 0 || heads.width() % 2 != 0 || heads.width() > width * 16L) {
            throw config.fault("its attention heads do not fit together");
        } else if (config.flag("use_sliding_window", false)
                || config.list("layer_types").contains("sliding_attention")) {
            throw unsupported("sliding-window attention");
        }
        inner = config.size("intermediate_size");
        epsilon = (float) config.number("rms_norm_eps", 1e-6);
        activation = Activation.named(config.text("hidden_act", "silu"));
        frequencies = Rotary.frequencies(config, heads.width());
        boolean qwen = config.text("model_type").equals("qwen2");
        outputBias = !qwen && config.flag("attention_bias", false);
        inputBias = qwen || outputBias;
        feedForwardBias = !qwen && config.flag("mlp_bias", false);
        tied = config.flag("tie_word_embeddings", false);
    }

    @Override
    boolean isCausal() {
        return true;
    }

    @Override
    String embed(Layers layers) {
        return layers.embed(layers.ids(), "embed_tokens", vocabulary, width);
    }

    @Override
    String block(Layers layers, String input, int index) {
        String name = "layers." + index + ".";
        String normed = layers.rmsNorm(input, name + "input_layernorm", width, epsilon);
        String x = layers.add(input, attend(layers, layers.rotary(frequencies), normed, name + "self_attn."));
        normed = layers.rmsNorm(x, name + "post_attention_layernorm", width, epsilon);
        return layers.add(x, feedForward(layers, normed, name + "mlp."));
    }

    @Override
    String finish(Layers layers, String x) {
        return layers.targetLogProbabilities(
                layers.rmsNorm(x, "norm", width, epsilon), "embed_tokens", tied, vocabulary, width);
    }

    private String attend(Layers layers, Rotary rotary, String x, String name) {
        int queryWidth = heads.queries() * heads.width();
        int keyWidth = heads.keys() * heads.width();
        String q = rotary.rotate(layers.linear(x, name + "q_proj", width, queryWidth, inputBias), heads.queries());
        String k = rotary.rotate(layers.linear(x, name + "k_proj", width, keyWidth, inputBias), heads.keys());
        String v = layers.linear(x, name + "v_proj", width, keyWidth, inputBias);
        String attended = layers.attention().apply(q, k, v, heads, 1 / Math.sqrt(heads.width()));
        return layers.linear(attended, name + "o_proj", queryWidth, width, outputBias);
    }

    private String feedForward(Layers layers, String x, String name) {
        Graph graph = layers.graph();
        String gate = activation.apply(graph, layers.linear(x, name + "gate_proj", width, inner, feedForwardBias));
        String wide = graph.op("Mul", gate, layers.linear(x, name + "up_proj", width, inner, feedForwardBias));
        return layers.linear(wide, name + "down_proj", inner, width, feedForwardBias);
    }
}

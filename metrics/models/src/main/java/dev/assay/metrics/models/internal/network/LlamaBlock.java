package dev.assay.metrics.models.internal.network;

import dev.assay.metrics.models.internal.files.Settings;

/** The parts that Llama, Mistral, Qwen and Gemma share: RMS norms, rotated attention, and a gated feed-forward layer. */
final class LlamaBlock {
    final Attention.Heads heads;

    private final int width;
    private final int inner;
    private final float epsilon;
    private final Activation activation;
    private final Biases biases;
    private final Norms norms;

    /** Which linear layers have a bias: those into the attention, the one out of it, and the feed-forward ones. */
    record Biases(boolean input, boolean output, boolean feedForward) {}

    enum Norms {
        PLAIN,
        /** Each head's query and key is normalised too. */
        HEADS_TOO,
        /** As {@link #HEADS_TOO}, and each norm's weights are stored as their distance from 1. */
        GEMMA
    }

    LlamaBlock(Settings config, int usualHeadWidth, Activation activation, Biases biases, Norms norms) {
        width = config.size("hidden_size");
        int queries = config.size("num_attention_heads");
        heads = new Attention.Heads(
                queries, config.size("num_key_value_heads", queries), config.size("head_dim", usualHeadWidth));
        if (queries % heads.keys() != 0 || heads.width() % 2 != 0 || heads.width() > width * 16L) {
            throw config.fault("its attention heads do not fit together");
        }
        inner = config.size("intermediate_size");
        epsilon = (float) config.number("rms_norm_eps", 1e-6);
        this.activation = activation;
        this.biases = biases;
        this.norms = norms;
    }

    /** Returns what the names of a block's weights start with. */
    static String prefix(int index) {
        return "layers." + index + ".";
    }

    String norm(Layers layers, String x, String name) {
        return layers.rmsNorm(x, name, width, epsilon, norms == Norms.GEMMA);
    }

    String attend(Layers layers, String x, int index, float[] frequencies, double scale, int window) {
        String name = prefix(index) + "self_attn.";
        Attention.Inputs plain = new Attention.Inputs(
                normHeads(layers, project(layers, x, name + "q_proj", heads.queries()), name + "q_norm"),
                normHeads(layers, project(layers, x, name + "k_proj", heads.keys()), name + "k_norm"),
                project(layers, x, name + "v_proj", heads.keys()));
        String attended =
                layers.attention().causal(layers.rotary(frequencies).rotate(plain, heads), heads, scale, window);
        return layers.linear(attended, name + "o_proj", heads.queries() * heads.width(), width, biases.output());
    }

    String feedForward(Layers layers, String x, int index) {
        String name = prefix(index) + "mlp.";
        Graph graph = layers.graph();
        boolean biased = biases.feedForward();
        String gate = activation.apply(graph, layers.linear(x, name + "gate_proj", width, inner, biased));
        String wide = graph.op("Mul", gate, layers.linear(x, name + "up_proj", width, inner, biased));
        return layers.linear(wide, name + "down_proj", inner, width, biased);
    }

    private String project(Layers layers, String x, String name, int count) {
        return layers.linear(x, name, width, count * heads.width(), biases.input());
    }

    private String normHeads(Layers layers, String x, String name) {
        if (norms == Norms.PLAIN) {
            return x;
        }
        String eachHead = layers.graph().reshape(x, -1, heads.width());
        return layers.rmsNorm(eachHead, name, heads.width(), epsilon, norms == Norms.GEMMA);
    }
}

package dev.assay.metrics.models.internal.network;

import dev.assay.metrics.models.internal.files.Settings;
import java.util.Map;
import java.util.Set;

/**
 * The text model of Gemma 3 (Gemma Team, 2025). Most layers have a sliding window and a rotation of their own, and each
 * half of a block is normalised on its way out as well as in.
 */
final class Gemma3 extends Architecture {
    private static final int USUAL_HEAD_WIDTH = 256;

    private final LlamaBlock block;
    private final SlidingWindows windows;
    private final float[] fullFrequencies;
    private final float[] slidingFrequencies;
    private final double scale;
    private final float logitCap;
    private final boolean tied;

    Gemma3(Settings config) {
        super(config);
        if (config.flag("use_bidirectional_attention", false)) {
            throw unsupported("use_bidirectional_attention");
        }
        boolean biased = config.flag("attention_bias", false);
        block = new LlamaBlock(
                config,
                USUAL_HEAD_WIDTH,
                Activation.named(config.text("hidden_activation", "gelu_pytorch_tanh")),
                new LlamaBlock.Biases(biased, biased, false),
                LlamaBlock.Norms.GEMMA);
        windows = SlidingWindows.ofGemma(config);

        Settings ropes = config.object("rope_parameters");
        if (!Set.of(SlidingWindows.FULL, SlidingWindows.SLIDING).containsAll(ropes.keys())) {
            throw unsupported("one set of rope_parameters for both types of layer");
        }
        // Here rope_scaling adds to the settings of the full layers, and leaves the sliding ones alone.
        Settings full = config.wrap(Map.of());
        for (Settings part : new Settings[] {ropes.object(SlidingWindows.FULL), config.object("rope_scaling")}) {
            part.keys().forEach(key -> full.put(key, part.get(key)));
        }
        int headWidth = block.heads.width();
        fullFrequencies = Rotary.ofWholeHeads(config, full, config.number("rope_theta", 1_000_000), headWidth);
        slidingFrequencies = Rotary.ofWholeHeads(
                config, ropes.object(SlidingWindows.SLIDING), config.number("rope_local_base_freq", 10_000), headWidth);

        // transformers reads attn_logit_softcapping too, but never applies it.
        scale = 1 / Math.sqrt(config.number("query_pre_attn_scalar", 256));
        logitCap = (float) config.number("final_logit_softcapping", Head.NO_CAP);
        tied = config.flag("tie_word_embeddings", true);
    }

    @Override
    boolean isCausal() {
        return true;
    }

    @Override
    String embed(Layers layers) {
        Graph graph = layers.graph();
        String x = layers.embed(layers.ids(), "embed_tokens", vocabulary, width);
        return graph.op("Mul", x, graph.reals((float) Math.sqrt(width)));
    }

    @Override
    String block(Layers layers, String input, int index) {
        String name = LlamaBlock.prefix(index);
        float[] frequencies = windows.slides(index) ? slidingFrequencies : fullFrequencies;
        String normed = block.norm(layers, input, name + "input_layernorm");
        String attended = block.attend(layers, normed, index, frequencies, scale, windows.of(index));
        String x = layers.add(input, block.norm(layers, attended, name + "post_attention_layernorm"));

        String fed = block.feedForward(layers, block.norm(layers, x, name + "pre_feedforward_layernorm"), index);
        return layers.add(x, block.norm(layers, fed, name + "post_feedforward_layernorm"));
    }

    @Override
    String finish(Layers layers, String x) {
        return layers.head("embed_tokens", tied, vocabulary, width)
                .cappedAt(logitCap)
                .targetLogProbabilities(block.norm(layers, x, "norm"));
    }
}

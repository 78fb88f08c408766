package dev.assay.metrics.models.internal.network;

import dev.assay.metrics.models.internal.files.Settings;

/** Rotary position embedding (Su et al., 2021), which turns the two halves of each head against each other. */
final class Rotary {
    private final Graph graph;
    private final int half;
    private final String cos;
    private final String sin;

    Rotary(Graph graph, String positions, float[] frequencies) {
        this.graph = graph;
        half = frequencies.length;
        String angles = graph.op("Mul", graph.reshape(graph.toFloat(positions), -1, 1, 1), graph.reals(frequencies));
        cos = graph.op("Cos", angles);
        sin = graph.op("Sin", angles);
    }

    /** Returns the settings of a model whose layers all rotate alike. */
    static Settings settings(Settings config) {
        // As in transformers, rope_scaling replaces all of rope_parameters, even its rope_theta.
        Settings rope =
                config.object(config.object("rope_scaling").keys().isEmpty() ? "rope_parameters" : "rope_scaling");
        if (rope.keys().stream().anyMatch(key -> key.endsWith("_attention"))) {
            throw Architecture.unsupported("RoPE settings for each type of layer");
        }
        return rope;
    }

    /** Returns the {@link #frequencies} of an architecture that can only rotate all of a head. */
    static float[] ofWholeHeads(Settings config, Settings rope, double usualBase, int headWidth) {
        if (rope.number("partial_rotary_factor", config.number("partial_rotary_factor", 1)) != 1) {
            throw Architecture.unsupported("partly rotated heads");
        }
        return frequencies(config, rope, usualBase, headWidth);
    }

    /** Returns the angle that each pair of the rotated dimensions turns through from one position to the next. */
    static float[] frequencies(Settings config, Settings rope, double usualBase, int rotated) {
        double base = rope.number("rope_theta", usualBase);
        String scaling = rope.text("rope_type", rope.text("type", "default"));
        float[] frequencies = new float[rotated / 2];
        for (int i = 0; i < frequencies.length; i++) {
            // Rounded where transformers rounds, because a far position multiplies any difference.
            float frequency = 1 / (float) Math.pow(base, 2f * i / rotated);
            frequencies[i] = switch (scaling) {
                case "default" -> frequency;
                case "linear" -> frequency / (float) rope.number("factor");
                case "llama3" -> (float) stretchForLlama3(frequency, rope, config);
                default -> throw Architecture.unsupported("RoPE scaling of type " + scaling);
            };
        }
        return frequencies;
    }

    Attention.Inputs rotate(Attention.Inputs plain, Attention.Heads heads) {
        return new Attention.Inputs(
                rotate(plain.queries(), heads.queries(), heads.width()),
                rotate(plain.keys(), heads.keys(), heads.width()),
                plain.values());
    }

    private String rotate(String x, int heads, int width) {
        String byHead = graph.reshape(x, -1, heads, width);
        String first = graph.slice(byHead, 2, 0, half);
        String second = graph.slice(byHead, 2, half, 2L * half);
        String newFirst = graph.op("Sub", graph.op("Mul", first, cos), graph.op("Mul", second, sin));
        String newSecond = graph.op("Add", graph.op("Mul", second, cos), graph.op("Mul", first, sin));
        return width == 2 * half
                ? graph.concat(2, newFirst, newSecond)
                : graph.concat(2, newFirst, newSecond, graph.slice(byHead, 2, 2L * half, width));
    }

    /** Pairs that turn often within the original context stay as they are, slow ones are slowed, and the rest blend. */
    private static double stretchForLlama3(double frequency, Settings rope, Settings config) {
        String key = "original_max_position_embeddings";
        double original = config.number(key, rope.number(key, config.number("max_position_embeddings")));
        double turns = original * frequency / (2 * Math.PI);
        double low = rope.number("low_freq_factor");
        double kept = Math.max(0, Math.min(1, (turns - low) / (rope.number("high_freq_factor") - low)));
        return frequency * (kept + (1 - kept) / rope.number("factor"));
    }
}

package dev.assay.metrics.models.internal.network;

import dev.assay.metrics.models.internal.files.Settings;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/** Which of a causal model's layers see only the last few tokens, and how many. */
final class SlidingWindows {
    static final String FULL = "full_attention";
    static final String SLIDING = "sliding_attention";

    private static final String SIZE = "sliding_window";
    private static final String TYPES = "layer_types";
    private static final int USUAL_SIZE = 4096;

    private final int size;
    private final IntPredicate slides;

    /** {@code layer_types}, where a model has it, outranks its family's own rule. */
    private SlidingWindows(Settings config, int size, IntPredicate rule) {
        List<?> types = config.list(TYPES);
        if (config.has(TYPES) && types.size() != config.size("num_hidden_layers")) {
            throw config.fault("\"" + TYPES + "\" must have one entry for each layer");
        } else if (!types.stream().allMatch(type -> Set.of(FULL, SLIDING).contains(String.valueOf(type)))) {
            throw Architecture.unsupported(TYPES + " other than " + FULL + " and " + SLIDING);
        } else if (size == Attention.WHOLE_TEXT && types.contains(SLIDING)) {
            throw Architecture.unsupported("sliding-window attention with no window");
        }
        this.size = size;
        this.slides = types.isEmpty() ? rule : layer -> types.get(layer).equals(SLIDING);
    }

    static SlidingWindows none(Settings config) {
        if (config.flag("use_sliding_window", false) || config.list(TYPES).contains(SLIDING)) {
            throw Architecture.unsupported("sliding-window attention in a Llama");
        }
        return new SlidingWindows(config, Attention.WHOLE_TEXT, layer -> false);
    }

    static SlidingWindows ofMistral(Settings config) {
        return new SlidingWindows(config, size(config), layer -> true);
    }

    static SlidingWindows ofQwen(Settings config) {
        int size = config.flag("use_sliding_window", false) ? size(config) : Attention.WHOLE_TEXT;
        double fullLayers = config.number("max_window_layers", 28);
        return new SlidingWindows(config, size, layer -> layer >= fullLayers);
    }

    static SlidingWindows ofGemma(Settings config) {
        int period = config.size("sliding_window_pattern", 6);
        return new SlidingWindows(config, size(config), layer -> (layer + 1) % period != 0);
    }

    boolean slides(int layer) {
        return slides.test(layer);
    }

    /** Returns the number of tokens that a token sees in a layer, itself included. */
    int of(int layer) {
        return slides(layer) ? size : Attention.WHOLE_TEXT;
    }

    /** A size of null means no window, but leaving it out means the usual one. */
    private static int size(Settings config) {
        return config.size(SIZE, config.keys().contains(SIZE) ? Attention.WHOLE_TEXT : USUAL_SIZE);
    }
}

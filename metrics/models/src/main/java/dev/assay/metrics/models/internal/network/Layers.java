package dev.assay.metrics.models.internal.network;

import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The parts that transformers are made of. Activations are matrices with one row for each token: the texts of a {@link
 * Pack} lie end to end, with no padding.
 */
final class Layers {
    private final Graph graph;
    private final Checkpoint checkpoint;
    private final @Nullable Int8 int8;
    private final String ids;
    private final String positions;
    private final String types;
    private final Spans spans;
    private final Attention attention;
    private final IdentityHashMap<float[], Rotary> rotaries = new IdentityHashMap<>();
    private boolean onlyFirstTokens;

    Layers(Graph graph, Checkpoint checkpoint, boolean quantize) {
        this.graph = graph;
        this.checkpoint = checkpoint;
        this.int8 = quantize ? new Int8(graph) : null;
        this.ids = graph.input(Pack.IDS, Graph.tensorType(Graph.INT64, 1));
        this.positions = graph.input(Pack.POSITIONS, Graph.tensorType(Graph.INT64, 1));
        this.types = graph.input(Pack.TYPES, Graph.tensorType(Graph.INT64, 1));
        this.spans = new Spans(graph);
        this.attention = new Attention(graph, spans);
    }

    Graph graph() {
        return graph;
    }

    String ids() {
        return ids;
    }

    String positions() {
        return positions;
    }

    Spans spans() {
        return spans;
    }

    Attention attention() {
        return attention;
    }

    /** Returns the rotation with these frequencies, which all blocks of the graph share. */
    Rotary rotary(float[] frequencies) {
        return rotaries.computeIfAbsent(frequencies, unused -> new Rotary(graph, positions, frequencies));
    }

    String add(String one, String other) {
        return graph.op("Add", one, other);
    }

    String embed(String indices, String name, int rows, int width) {
        return graph.lookUp(checkpoint.get(name + ".weight", rows, width), indices);
    }

    /** Returns the vectors of the tokens' segment ids. A model with one such vector gives it to both texts of a pair. */
    String embedTypes(int count, int width) {
        return embed(count == 1 ? graph.integers(0) : types, "embeddings.token_type_embeddings", count, width);
    }

    /** Says that the next block is the last, and that only each text's first token is wanted from it. */
    void keepOnlyFirstTokens() {
        onlyFirstTokens = true;
    }

    /** Returns the rows that a block must still work on once its tokens have attended to each other. */
    String wanted(String x) {
        return onlyFirstTokens ? spans.firstTokens(x) : x;
    }

    /** PyTorch's Linear, with its bias if it has one. */
    String linear(String x, String name, int inputs, int outputs, boolean biased) {
        if (int8 == null) {
            return exactLinear(x, name, inputs, outputs, biased);
        }
        String product = int8.multiply(x, checkpoint.get(name + ".weight", outputs, inputs), inputs, outputs);
        return biased ? add(product, weight(name + ".bias", outputs)) : product;
    }

    /** A Linear that is never quantised. */
    String exactLinear(String x, String name, int inputs, int outputs, boolean biased) {
        String weight = weight(name + ".weight", outputs, inputs);
        Graph.Node gemm =
                biased ? graph.node("Gemm", x, weight, weight(name + ".bias", outputs)) : graph.node("Gemm", x, weight);
        return gemm.with("transB", 1).add();
    }

    /** GPT-2's Conv1D: a Linear whose weight is stored transposed. */
    String transposedLinear(String x, String name, int inputs, int outputs) {
        return graph.op("Gemm", x, weight(name + ".weight", inputs, outputs), weight(name + ".bias", outputs));
    }

    /** Two linear layers with an activation between them. */
    String feedForward(String x, String widen, String narrow, int width, int inner, Activation activation) {
        return linear(activation.apply(graph, linear(x, widen, width, inner, true)), narrow, inner, width, true);
    }

    /** Takes apart rows that hold the first head's query, key and value, then the second head's, and so on. */
    Attention.Inputs splitEachHead(String joined, Attention.Heads heads) {
        String parts = graph.reshape(joined, -1, heads.queries(), 3, heads.width());
        return new Attention.Inputs(
                graph.slice(parts, 2, 0, 1), graph.slice(parts, 2, 1, 2), graph.slice(parts, 2, 2, 3));
    }

    String layerNorm(String x, String name, int width, float epsilon) {
        return graph.node("LayerNormalization", x, weight(name + ".weight", width), weight(name + ".bias", width))
                .with("epsilon", epsilon)
                .add();
    }

    /** With {@code lessOne}, the stored weights are the scales less 1. */
    String rmsNorm(String x, String name, int width, float epsilon, boolean lessOne) {
        String stored = weight(name + ".weight", width);
        return graph.node("SimplifiedLayerNormalization", x, lessOne ? add(stored, graph.reals(1)) : stored)
                .with("epsilon", epsilon)
                .add();
    }

    Head head(String embedding, boolean tied, int vocabulary, int width) {
        return new Head(
                graph, checkpoint.head("lm_head.weight", embedding + ".weight", tied, vocabulary, width), Head.NO_CAP);
    }

    String weight(String name, long... shape) {
        return graph.weight(checkpoint.get(name, shape));
    }
}

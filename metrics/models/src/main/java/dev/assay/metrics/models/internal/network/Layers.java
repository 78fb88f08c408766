package dev.assay.metrics.models.internal.network;

import dev.assay.metrics.models.internal.network.Safetensors.Tensor;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The parts that transformers are made of. Activations are matrices with one row for each token: the texts of a {@link
 * Pack} lie end to end, with no padding.
 */
final class Layers {
    /** Logits are made for this much of the vocabulary at a time. */
    private static final int VOCABULARY_CHUNK = 2048;

    private final Graph graph;
    private final Checkpoint checkpoint;
    private final @Nullable Int8 int8;
    private final String ids;
    private final String positions;
    private final Attention attention;
    private final IdentityHashMap<float[], Rotary> rotaries = new IdentityHashMap<>();

    Layers(Graph graph, Checkpoint checkpoint, boolean causal, boolean quantize) {
        this.graph = graph;
        this.checkpoint = checkpoint;
        this.int8 = quantize ? new Int8(graph) : null;
        this.ids = graph.input(Pack.IDS, Graph.tensorType(Graph.INT64, 1));
        this.positions = graph.input(Pack.POSITIONS, Graph.tensorType(Graph.INT64, 1));
        this.attention = new Attention(graph, causal);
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

    /** PyTorch's Linear, with its bias if it has one. */
    String linear(String x, String name, int inputs, int outputs, boolean biased) {
        Tensor stored = checkpoint.get(name + ".weight", outputs, inputs);
        if (int8 != null) {
            String product = int8.multiply(x, stored, inputs, outputs);
            return biased ? add(product, weight(name + ".bias", outputs)) : product;
        }
        String weight = graph.weight(stored);
        Graph.Node gemm =
                biased ? graph.node("Gemm", x, weight, weight(name + ".bias", outputs)) : graph.node("Gemm", x, weight);
        return gemm.with("transB", 1).add();
    }

    /** GPT-2's Conv1D: a Linear whose weight is stored transposed. */
    String transposedLinear(String x, String name, int inputs, int outputs) {
        return graph.op("Gemm", x, weight(name + ".weight", inputs, outputs), weight(name + ".bias", outputs));
    }

    String layerNorm(String x, String name, int width, float epsilon) {
        return graph.node("LayerNormalization", x, weight(name + ".weight", width), weight(name + ".bias", width))
                .with("epsilon", epsilon)
                .add();
    }

    String rmsNorm(String x, String name, int width, float epsilon) {
        return graph.node("SimplifiedLayerNormalization", x, weight(name + ".weight", width))
                .with("epsilon", epsilon)
                .add();
    }

    /**
     * Returns the log-probability of each of the pack's targets. The vocabulary is taken in chunks, each boiled down to
     * its log-sum-exp at once, so all logits never exist together.
     */
    String targetLogProbabilities(String hidden, String embedding, boolean tied, int vocabulary, int width) {
        Tensor head = checkpoint.head("lm_head.weight", embedding + ".weight", tied, vocabulary, width);
        String x = graph.op("Gather", hidden, graph.input(Pack.PREDICTORS, Graph.tensorType(Graph.INT64, 1)));
        List<String> sums = new ArrayList<>();
        for (int from = 0; from < vocabulary; from += VOCABULARY_CHUNK) {
            Tensor chunk = head.rows(from, Math.min(vocabulary, from + VOCABULARY_CHUNK));
            sums.add(logSumExp(
                    graph.node("Gemm", x, graph.weight(chunk)).with("transB", 1).add()));
        }
        String total = logSumExp(graph.node("Concat", sums.toArray(new String[0]))
                .with("axis", 1)
                .add());
        String targets = graph.lookUp(head, graph.input(Pack.TARGETS, Graph.tensorType(Graph.INT64, 1)));
        return graph.op("Sub", graph.op("ReduceSum", graph.op("Mul", x, targets), graph.integers(1)), total);
    }

    /** Any logit less its log-softmax is the log-sum-exp. Unlike ReduceLogSumExp, LogSoftmax is vectorised. */
    private String logSumExp(String logits) {
        return graph.op("Sub", graph.slice(logits, 1, 0, 1), graph.slice(graph.op("LogSoftmax", logits), 1, 0, 1));
    }

    private String weight(String name, long... shape) {
        return graph.weight(checkpoint.get(name, shape));
    }
}

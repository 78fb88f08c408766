package dev.assay.metrics.models.internal.network;

import java.util.HashMap;
import java.util.Map;

/**
 * Matrix products in 8-bit integers. Weights have a scale for each output, fixed at load. Activations have one for each
 * token: ONNX Runtime's usual scale for the whole tensor would make a row's score depend on its neighbours.
 */
final class Int8 {
    private static final float ACTIVATION_LIMIT = 127;
    private static final int ACTIVATION_ZERO = 128;

    /** Processors without VNNI add pairs of products in 16 bits, which larger weights would overflow. */
    private static final float WEIGHT_LIMIT = 64;

    private final Graph graph;
    private final Map<String, Quantized> activations = new HashMap<>();

    private record Quantized(String values, String scales) {}

    Int8(Graph graph) {
        this.graph = graph;
    }

    /** Returns {@code x} times the transpose of {@code weight}. What concerns the weight alone is folded at load. */
    String multiply(String x, String weight, int outputs) {
        Quantized input = activations.computeIfAbsent(x, this::quantizeTokens);
        Quantized weights = quantizeRows(weight, scales(weight, WEIGHT_LIMIT), graph.repeated(Graph.INT8, 0, outputs));
        String product = graph.op(
                Graph.CONTRIB + "MatMulIntegerToFloat",
                input.values(),
                graph.transpose(weights.values(), 1, 0),
                graph.reals(1),
                weights.scales(),
                graph.repeated(Graph.UINT8, ACTIVATION_ZERO, 1));
        return graph.op("Mul", product, graph.reshape(input.scales(), -1, 1));
    }

    private Quantized quantizeTokens(String x) {
        String scales = scales(x, ACTIVATION_LIMIT);
        String zero = graph.repeated(Graph.UINT8, ACTIVATION_ZERO, 1);
        return quantizeRows(x, scales, graph.op("Expand", zero, graph.op("Shape", scales)));
    }

    private Quantized quantizeRows(String matrix, String scales, String zeros) {
        return new Quantized(
                graph.node("QuantizeLinear", matrix, scales, zeros)
                        .with("axis", 0)
                        .add(),
                scales);
    }

    /** Returns the scale that takes each row's largest magnitude to the limit. It is never 0. */
    private String scales(String matrix, float limit) {
        String largest = graph.op(
                "Max", reduce("ReduceMax", matrix), graph.op("Neg", reduce("ReduceMin", matrix)), graph.reals(1e-20f));
        return graph.op("Div", largest, graph.reals(limit));
    }

    private String reduce(String type, String matrix) {
        return graph.node(type, matrix).withList("axes", 1).with("keepdims", 0).add();
    }
}

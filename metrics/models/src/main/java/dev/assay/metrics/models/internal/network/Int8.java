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

    private static final int BLOCK = 32;

    private final Graph graph;
    private final String rotation;
    private final Map<String, Quantized> activations = new HashMap<>();

    private record Quantized(String values, String scales) {}

    Int8(Graph graph) {
        this.graph = graph;
        float[] hadamard = new float[BLOCK * BLOCK];
        for (int i = 0; i < hadamard.length; i++) {
            int sign = Integer.bitCount((i / BLOCK) & (i % BLOCK)) % 2 == 0 ? 1 : -1;
            hadamard[i] = (float) (sign / Math.sqrt(BLOCK));
        }
        rotation = graph.reshape(graph.reals(hadamard), BLOCK, BLOCK);
    }

    /** Returns {@code x} times the transpose of {@code weight}. What concerns the weight alone is folded at load. */
    String multiply(String x, Tensor weight, int inputs, int outputs) {
        // A few channels of the residual stream are far larger than the rest, and would take up the whole range. A
        // Hadamard rotation spreads them over their block, and cancels in the product because both factors get it.
        // The feed-forward layer's wide inside gains too little from it to repay the time.
        boolean rotate = inputs % BLOCK == 0 && inputs <= outputs;
        long block = rotate ? BLOCK : inputs;

        String weights = graph.weight(weight, outputs, inputs / block, block);
        weights = rotate ? graph.op("MatMul", weights, rotation) : weights;
        String weightScales = scales(weights, WEIGHT_LIMIT);
        weights = quantize(weights, weightScales, graph.repeated(Graph.INT8, 0, outputs), inputs);

        String zero = graph.repeated(Graph.UINT8, ACTIVATION_ZERO, 1);
        Quantized tokens = activations.computeIfAbsent(x + " " + rotate, unused -> {
            String blocks = graph.reshape(x, -1, inputs / block, block);
            blocks = rotate ? graph.op("MatMul", blocks, rotation) : blocks;
            String scales = scales(blocks, ACTIVATION_LIMIT);
            String zeros = graph.op("Expand", zero, graph.op("Shape", scales));
            return new Quantized(quantize(blocks, scales, zeros, inputs), graph.reshape(scales, -1, 1));
        });
        String product = graph.op(
                Graph.CONTRIB + "MatMulIntegerToFloat",
                tokens.values(),
                graph.transpose(weights, 1, 0),
                graph.reals(1),
                weightScales,
                zero);
        return graph.op("Mul", product, tokens.scales());
    }

    /** Turns [row, block, channel] into a matrix of integers. */
    private String quantize(String blocks, String scales, String zeros, int width) {
        return graph.reshape(
                graph.node("QuantizeLinear", blocks, scales, zeros)
                        .with("axis", 0)
                        .add(),
                -1,
                width);
    }

    /** Returns the scale that takes each row's largest magnitude to the limit. It is never 0. */
    private String scales(String blocks, float limit) {
        String largest = graph.op(
                "Max", reduce("ReduceMax", blocks), graph.op("Neg", reduce("ReduceMin", blocks)), graph.reals(1e-20f));
        return graph.op("Div", largest, graph.reals(limit));
    }

    private String reduce(String type, String blocks) {
        return graph.node(type, blocks)
                .withList("axes", 1, 2)
                .with("keepdims", 0)
                .add();
    }
}

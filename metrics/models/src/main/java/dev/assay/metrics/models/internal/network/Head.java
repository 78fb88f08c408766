package dev.assay.metrics.models.internal.network;

import java.util.ArrayList;
import java.util.List;

/**
 * A causal model's output layer.
 *
 * @param weights one row for each token of the vocabulary
 * @param cap the size that a logit may approach but not pass
 */
record Head(Graph graph, Tensor weights, float cap) {
    static final float NO_CAP = Float.POSITIVE_INFINITY;

    /** Logits are made for this much of the vocabulary at a time. */
    private static final int VOCABULARY_CHUNK = 2048;

    Head cappedAt(float limit) {
        return new Head(graph, weights, limit);
    }

    /**
     * Returns the log-probability of each of the pack's targets. To save memory, the vocabulary is taken in chunks, and
     * each chunk's logits are reduced at once to their log-sum-exp.
     */
    String targetLogProbabilities(String hidden) {
        String x = graph.op("Gather", hidden, graph.input(Pack.PREDICTORS, Graph.tensorType(Graph.INT64, 1)));
        long vocabulary = weights.shape().get(0);
        List<String> sums = new ArrayList<>();
        for (long from = 0; from < vocabulary; from += VOCABULARY_CHUNK) {
            String chunk = graph.rows(weights, from, Math.min(vocabulary, from + VOCABULARY_CHUNK));
            sums.add(logSumExp(
                    capped(graph.node("Gemm", x, chunk).with("transB", 1).add())));
        }
        String total = logSumExp(graph.concat(1, sums.toArray(new String[0])));
        String targets = graph.lookUp(weights, graph.input(Pack.TARGETS, Graph.tensorType(Graph.INT64, 1)));
        return graph.op("Sub", capped(graph.op("ReduceSum", graph.op("Mul", x, targets), graph.integers(1))), total);
    }

    private String capped(String logits) {
        if (cap == NO_CAP) {
            return logits;
        }
        return graph.op("Mul", graph.op("Tanh", graph.op("Div", logits, graph.reals(cap))), graph.reals(cap));
    }

    /** Any logit less its log-softmax is the log-sum-exp. Unlike ReduceLogSumExp, LogSoftmax is vectorised. */
    private String logSumExp(String logits) {
        return graph.op("Sub", graph.slice(logits, 1, 0, 1), graph.slice(graph.op("LogSoftmax", logits), 1, 0, 1));
    }
}

package dev.assay.metrics.models.internal.network;

/**
 * Scaled dot-product attention as a loop over a pack's spans. A token thus meets only its own text, so its result does
 * not depend on what was packed with it, and a long causal text needs scores for one span of queries at a time.
 */
final class Attention {
    private static final int TOKEN_AXIS = 2;

    private final Graph graph;
    private final boolean causal;
    private final String spans;

    Attention(Graph graph, boolean causal) {
        this.graph = graph;
        this.causal = causal;
        this.spans = graph.input(Pack.SPANS, Graph.tensorType(Graph.INT64, 2));
    }

    /** The heads of one layer. With fewer key heads than query heads, each key head serves a group of them. */
    record Heads(int queries, int keys, int width) {}

    String apply(String queries, String keys, String values, Heads heads, double scale) {
        String q = byHead(queries, heads, heads.queries() / heads.keys());
        String k = byHead(keys, heads, 1);
        String v = byHead(values, heads, 1);
        String count = graph.op("Squeeze", graph.slice(graph.op("Shape", spans), 0, 0, 1));
        String results = graph.node("Loop", count, "", graph.op("SequenceEmpty"))
                .with("body", spanStep(q, k, v, (float) scale))
                .add();
        String joined = graph.node("ConcatFromSequence", results)
                .with("axis", TOKEN_AXIS)
                .add();
        return graph.reshape(graph.transpose(joined, 2, 0, 1, 3), -1, (long) heads.queries() * heads.width());
    }

    /** Returns [key head, head in its group, token, width]. */
    private String byHead(String x, Heads heads, int group) {
        return graph.transpose(graph.reshape(x, -1, heads.keys(), group, heads.width()), 1, 2, 0, 3);
    }

    private Graph spanStep(String q, String k, String v, float scale) {
        Graph step = graph.body();
        String span = step.op("Gather", spans, step.input(Graph.tensorType(Graph.INT64, 0)));
        String keepGoing = step.input(Graph.tensorType(Graph.BOOL, 0));
        String results = step.input(Graph.sequenceType(Graph.FLOAT));
        String textStart = step.slice(span, 0, 0, 1);
        String start = step.slice(span, 0, 1, 2);
        String end = step.slice(span, 0, 2, 3);
        String axis = step.integers(TOKEN_AXIS);

        String scores = step.node(
                        Graph.CONTRIB + "FusedMatMul",
                        step.op("Slice", q, start, end, axis),
                        step.op("Slice", k, textStart, end, axis))
                .with("transB", 1)
                .with("alpha", scale)
                .add();
        if (causal) {
            scores = step.op("Add", scores, futureMask(step, textStart, start, end));
        }
        String mixed = step.op("MatMul", step.op("Softmax", scores), step.op("Slice", v, textStart, end, axis));

        step.output(step.op("Identity", keepGoing), Graph.tensorType(Graph.BOOL, 0));
        step.output(step.op("SequenceInsert", results, mixed), Graph.sequenceType(Graph.FLOAT));
        return step;
    }

    /** Returns [query, key], which is minus infinity where the key comes after the query and 0 elsewhere. */
    private static String futureMask(Graph step, String textStart, String start, String end) {
        String shape = step.node("Concat", step.op("Sub", end, start), step.op("Sub", end, textStart))
                .with("axis", 0)
                .add();
        String firstMasked = step.op("Add", step.op("Sub", start, textStart), step.integers(1));
        String masked = step.op("Expand", step.reals(Float.NEGATIVE_INFINITY), shape);
        return step.op("Trilu", masked, step.op("Squeeze", firstMasked));
    }
}

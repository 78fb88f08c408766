package dev.assay.metrics.models.internal.network;

import dev.assay.metrics.models.internal.network.Spans.Span;
import java.util.function.BiFunction;

/**
 * Scaled dot-product attention as a loop over a pack's spans. A token thus meets only its own text, so its result does
 * not depend on what was packed with it, and a long causal text needs scores for one span of queries at a time.
 */
final class Attention {
    /** The window of a layer in which a token sees all before it. */
    static final int WHOLE_TEXT = Integer.MAX_VALUE;

    private final Graph graph;
    private final Spans spans;

    Attention(Graph graph, Spans spans) {
        this.graph = graph;
        this.spans = spans;
    }

    /** The heads of one layer. With fewer key heads than query heads, each key head serves a group of them. */
    record Heads(int queries, int keys, int width) {
        double usualScale() {
            return 1 / Math.sqrt(width);
        }
    }

    /** A layer's queries, keys and values, each with one row for each token. */
    record Inputs(String queries, String keys, String values) {}

    /** One span's queries, the keys that they may see, and the scaled products of the two. */
    record Scores(String queries, String keys, String products) {}

    /** Lets each token see its whole text. */
    String bothWays(Inputs inputs, Heads heads, double scale) {
        return bothWays(inputs, heads, scale, (span, scores) -> scores.products());
    }

    /** Lets each token see its whole text, by the scores that {@code adjust} returns. */
    String bothWays(Inputs inputs, Heads heads, double scale, BiFunction<Span, Scores, String> adjust) {
        Inputs byHead = byHead(inputs, heads);
        return join(heads, spans.map(span -> {
            String queries = span.of(byHead.queries());
            String keys = span.since(span.textStart(), byHead.keys());
            String scores = adjust.apply(span, new Scores(queries, keys, products(span.step(), queries, keys, scale)));
            return mix(span, span.textStart(), scores, byHead);
        }));
    }

    /** Lets each token see the last {@code window} tokens, itself included. */
    String causal(Inputs inputs, Heads heads, double scale, int window) {
        return causal(inputs, heads, scale, window, false);
    }

    /**
     * Lets each token see all before it, where the keys share a part so large that rounding would drown their
     * differences. The first key is taken from every key, which changes no softmax.
     */
    String causalWithLargeKeys(Inputs inputs, Heads heads, double scale) {
        return causal(inputs, heads, scale, WHOLE_TEXT, true);
    }

    private String causal(Inputs inputs, Heads heads, double scale, int window, boolean centred) {
        Inputs byHead = byHead(inputs, heads);
        return join(heads, spans.map(span -> {
            Graph step = span.step();
            String firstKey = window == WHOLE_TEXT
                    ? span.textStart()
                    : step.op("Max", span.textStart(), step.op("Sub", span.start(), step.integers(window - 1L)));
            String keys = span.since(firstKey, byHead.keys());
            if (centred) {
                keys = step.op("Sub", keys, step.slice(keys, 2, 0, 1));
            }
            String products = products(step, span.of(byHead.queries()), keys, scale);
            return mix(span, firstKey, step.op("Add", products, mask(span, firstKey, window)), byHead);
        }));
    }

    /** Turns a row for each token into [key head, head in its group, token, width]. */
    String byHead(String x, Heads heads, int group) {
        return graph.transpose(graph.reshape(x, -1, heads.keys(), group, heads.width()), 1, 2, 0, 3);
    }

    /** Returns the scaled product of each row of one tensor with each row of another. */
    static String products(Graph graph, String one, String other, double scale) {
        return graph.node(Graph.CONTRIB + "FusedMatMul", one, other)
                .with("transB", 1)
                .with("alpha", (float) scale)
                .add();
    }

    private Inputs byHead(Inputs inputs, Heads heads) {
        return new Inputs(
                byHead(inputs.queries(), heads, heads.queries() / heads.keys()),
                byHead(inputs.keys(), heads, 1),
                byHead(inputs.values(), heads, 1));
    }

    private String join(Heads heads, String byHead) {
        return graph.reshape(graph.transpose(byHead, 2, 0, 1, 3), -1, (long) heads.queries() * heads.width());
    }

    private static String mix(Span span, String firstKey, String scores, Inputs byHead) {
        Graph step = span.step();
        return step.op("MatMul", step.op("Softmax", scores), span.since(firstKey, byHead.values()));
    }

    /** Returns [query, key], which is minus infinity where the key is after the query or before its window, else 0. */
    private static String mask(Span span, String firstKey, int window) {
        Graph step = span.step();
        String shape = step.concat(0, step.op("Sub", span.end(), span.start()), step.op("Sub", span.end(), firstKey));
        String hidden = step.op("Expand", step.reals(Float.NEGATIVE_INFINITY), shape);
        String ownKey = step.op("Sub", span.start(), firstKey);
        String future = step.op("Trilu", hidden, step.op("Squeeze", step.op("Add", ownKey, step.integers(1))));
        if (window == WHOLE_TEXT) {
            return future;
        }
        String lastTooOld = step.op("Squeeze", step.op("Sub", ownKey, step.integers(window)));
        return step.op(
                "Add",
                future,
                step.node("Trilu", hidden, lastTooOld).with("upper", 0).add());
    }
}

package dev.assay.metrics.models.internal.network;

import java.util.function.Function;

/** Loops over the spans of a {@link Pack}, for the steps in which a token looks at others of its own text. */
final class Spans {
    /** Where the tokens lie in what a loop reads and writes. */
    static final int TOKEN_AXIS = 2;

    private final Graph graph;
    private final String spans;

    Spans(Graph graph) {
        this.graph = graph;
        this.spans = graph.input(Pack.SPANS, Graph.tensorType(Graph.INT64, 2));
    }

    /** One iteration of the loop. {@code step} is the graph of the loop's body. An encoder's span is a whole text. */
    record Span(Graph step, String textStart, String start, String end) {
        /** Returns the span's own tokens. */
        String of(String tensor) {
            return since(start, tensor);
        }

        /** Returns the tokens from an earlier one to the span's end. */
        String since(String first, String tensor) {
            return step.op("Slice", tensor, first, end, step.integers(TOKEN_AXIS));
        }
    }

    /** Returns the row of each text's first token, in an encoder. */
    String firstTokens(String x) {
        return graph.op("Gather", x, graph.reshape(graph.slice(spans, 1, 0, 1), -1));
    }

    /** Returns the results for all spans, joined along the tokens. */
    String map(Function<Span, String> body) {
        Graph step = graph.body();
        String fields = step.op("Gather", spans, step.input(Graph.tensorType(Graph.INT64, 0)));
        String keepGoing = step.input(Graph.tensorType(Graph.BOOL, 0));
        String earlier = step.input(Graph.sequenceType(Graph.FLOAT));
        String result = body.apply(
                new Span(step, step.slice(fields, 0, 0, 1), step.slice(fields, 0, 1, 2), step.slice(fields, 0, 2, 3)));
        step.output(step.op("Identity", keepGoing), Graph.tensorType(Graph.BOOL, 0));
        step.output(step.op("SequenceInsert", earlier, result), Graph.sequenceType(Graph.FLOAT));

        String count = graph.op("Squeeze", graph.slice(graph.op("Shape", spans), 0, 0, 1));
        String results = graph.node("Loop", count, "", graph.op("SequenceEmpty"))
                .with("body", step)
                .add();
        return graph.node("ConcatFromSequence", results)
                .with("axis", TOKEN_AXIS)
                .add();
    }
}

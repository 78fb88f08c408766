package dev.assay.metrics.models.internal.network;

/** The nonlinearities of feed-forward layers, each one fused operator. */
enum Activation {
    GELU,
    GELU_TANH,
    RELU,
    SILU,
    TANH;

    static Activation named(String name) {
        return switch (name) {
            case "gelu", "gelu_python" -> GELU;
            case "gelu_new", "gelu_fast", "gelu_pytorch_tanh" -> GELU_TANH;
            case "relu" -> RELU;
            case "silu", "swish" -> SILU;
            case "tanh" -> TANH;
            default -> throw Architecture.unsupported("the activation " + name);
        };
    }

    String apply(Graph graph, String x) {
        return switch (this) {
            case GELU -> graph.op(Graph.CONTRIB + "Gelu", x);
            case GELU_TANH -> graph.op(Graph.CONTRIB + "FastGelu", x);
            case RELU -> graph.op("Relu", x);
            case TANH -> graph.op("Tanh", x);
            case SILU ->
                graph.node(Graph.CONTRIB + "QuickGelu", x).with("alpha", 1f).add();
        };
    }
}

package dev.assay.metrics.models.internal.network;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.assay.metrics.models.internal.runtime.NativeLibraries;
import java.nio.file.Path;

/** The part of a forward pass between two layers, as a session of ONNX Runtime. */
record Segment(int from, int to, OrtSession session) {
    /** The layer before layer 0: a segment from here starts with the token ids. */
    static final int IDS = -1;

    /** The input of any other segment: the vectors of the layer that it starts from. */
    static final String VECTORS = "vectors";

    static Graph write(Architecture architecture, Checkpoint checkpoint, int from, int to, boolean quantize) {
        Graph graph = new Graph();
        Layers layers = new Layers(graph, checkpoint, quantize);
        String x = from == IDS ? architecture.embed(layers) : graph.input(VECTORS, Graph.tensorType(Graph.FLOAT, 2));
        for (int block = Math.max(from, 0); block < to; block++) {
            x = architecture.block(layers, x, block);
        }
        graph.output(architecture.finish(layers, x), Graph.tensorType(Graph.FLOAT));
        return graph;
    }

    static Segment load(Graph graph, int from, int to, Path folder) throws OrtException {
        NativeLibraries.load();
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            // The graph is already fused. The basic level folds the casts and the quantisation of weights.
            options.setOptimizationLevel(OrtSession.SessionOptions.OptLevel.BASIC_OPT);
            options.setIntraOpNumThreads(1);
            options.setMemoryPatternOptimization(false);
            // With this the graph needs no file beside the weights, whose folder may be read-only.
            options.addConfigEntry(
                    "session.model_external_initializers_file_folder_path",
                    folder.toAbsolutePath().toString());
            return new Segment(from, to, OrtEnvironment.getEnvironment().createSession(graph.toModel(), options));
        }
    }
}

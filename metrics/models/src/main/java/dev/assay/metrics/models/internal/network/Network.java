package dev.assay.metrics.models.internal.network;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.assay.api.EnvironmentException;
import dev.assay.api.UsageException;
import dev.assay.metrics.models.internal.files.ModelFiles;
import dev.assay.metrics.models.internal.runtime.NativeGuard;
import dev.assay.metrics.models.internal.runtime.NativeLibraries;
import dev.assay.metrics.models.internal.runtime.Workers;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A model's forward pass in ONNX Runtime. It serves many threads at once. */
public final class Network implements AutoCloseable {
    private final String name;
    private final Architecture architecture;
    private final OrtSession session;
    private final boolean overridesTie;
    private final NativeGuard guard = new NativeGuard();

    /** Loads a model's first blocks, in fp32 or with int8 matrix products. */
    public Network(ModelFiles files, Architecture architecture, int blocks, boolean quantize) {
        this.name = files.name();
        this.architecture = architecture;
        Graph graph = new Graph();
        Checkpoint checkpoint = new Checkpoint(files);
        Layers layers = new Layers(graph, checkpoint, architecture.isCausal(), quantize);
        graph.output(architecture.forward(layers, blocks), Graph.tensorType(Graph.FLOAT));
        overridesTie = checkpoint.overridesTie();
        NativeLibraries.load();
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            // The graph is already fused. The basic level folds the casts and the quantisation of weights.
            options.setOptimizationLevel(OrtSession.SessionOptions.OptLevel.BASIC_OPT);
            options.setIntraOpNumThreads(1);
            options.setMemoryPatternOptimization(false);
            // With this the graph needs no file beside the weights, whose folder may be read-only.
            options.addConfigEntry(
                    "session.model_external_initializers_file_folder_path",
                    files.folder().toAbsolutePath().toString());
            session = OrtEnvironment.getEnvironment().createSession(graph.toModel(), options);
        } catch (OrtException e) {
            throw failure("load", e);
        }
    }

    /** Checks that a model's weights files are whole and hold all that its architecture needs, without loading them. */
    public static void check(ModelFiles files, Architecture architecture) {
        Layers layers = new Layers(new Graph(), new Checkpoint(files), architecture.isCausal(), false);
        architecture.forward(layers, architecture.depth);
    }

    /** Returns whether the weights' own output layer is used although the configuration ties it to the embeddings. */
    public boolean overridesTie() {
        return overridesTie;
    }

    /** Returns, for each text, an encoder's vectors one after another, or a causal model's log-probabilities. */
    public List<float[]> run(List<Sequence> sequences, Workers workers) {
        return workers.map(Pack.divide(sequences), pack -> guard.use(() -> run(pack))).stream()
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public void close() {
        guard.free(() -> {
            try {
                session.close();
            } catch (OrtException e) {
                throw failure("free", e);
            }
        });
    }

    private List<float[]> run(Pack pack) {
        Map<String, OnnxTensor> inputs = new HashMap<>();
        try {
            for (Map.Entry<String, long[]> input : pack.inputs(architecture).entrySet()) {
                inputs.put(input.getKey(), tensor(input.getKey(), input.getValue()));
            }
            try (OrtSession.Result result = session.run(inputs)) {
                return split(((OnnxTensor) result.get(0)).getFloatBuffer(), pack);
            }
        } catch (OrtException e) {
            throw failure("run", e);
        } finally {
            inputs.values().forEach(OnnxTensor::close);
        }
    }

    private OnnxTensor tensor(String input, long[] values) throws OrtException {
        boolean tokens = input.equals(Pack.IDS) || input.equals(Pack.TARGETS);
        if (tokens && Arrays.stream(values).anyMatch(id -> id >= architecture.vocabulary)) {
            throw new UsageException("the tokenizer of " + name + " has tokens that its weights lack. Use files that"
                    + " were saved together.");
        }
        long[] shape = input.equals(Pack.SPANS)
                ? new long[] {values.length / Pack.SPAN_FIELDS, Pack.SPAN_FIELDS}
                : new long[] {values.length};
        return OnnxTensor.createTensor(OrtEnvironment.getEnvironment(), LongBuffer.wrap(values), shape);
    }

    private List<float[]> split(FloatBuffer output, Pack pack) {
        List<float[]> results = new ArrayList<>();
        for (Sequence sequence : pack.sequences) {
            int size = architecture.isCausal() ? sequence.targets.length : sequence.ids.length * architecture.width;
            float[] result = new float[size];
            output.get(result);
            for (float value : result) {
                if (!Float.isFinite(value)) {
                    throw new EnvironmentException(name + " gave a result that is not a number, so its weights are"
                            + " damaged. Get or save the model again.");
                }
            }
            results.add(result);
        }
        return results;
    }

    private EnvironmentException failure(String action, OrtException e) {
        String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
        return new EnvironmentException("ONNX Runtime could not " + action + " " + name + " (" + reason + ").", e);
    }
}

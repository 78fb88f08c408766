package dev.assay.metrics.models.internal.network;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.assay.api.EnvironmentException;
import dev.assay.api.UsageException;
import dev.assay.metrics.models.internal.files.ModelFiles;
import dev.assay.metrics.models.internal.runtime.NativeGuard;
import dev.assay.metrics.models.internal.runtime.Workers;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A model's forward pass in ONNX Runtime. It serves many threads at once. It is one segment, or a chain of them where
 * metrics want different layers of an encoder, so that no weight is held twice.
 */
public final class Network implements AutoCloseable {
    private final String name;
    private final Architecture architecture;
    private final boolean quantize;
    private final boolean overridesTie;
    private final NativeGuard guard = new NativeGuard();
    private volatile List<Segment> segments;

    /** Loads a model up to a layer, in fp32 or with int8 matrix products. */
    public Network(ModelFiles files, Architecture architecture, int layer, boolean quantize) {
        this.name = files.name();
        this.architecture = architecture;
        this.quantize = quantize;
        Checkpoint checkpoint = new Checkpoint(files);
        segments = List.of(load(checkpoint, Segment.IDS, layer));
        overridesTie = checkpoint.overridesTie();
    }

    /** Checks that a model's weights files are whole and hold all that its architecture needs, without loading them. */
    public static void check(ModelFiles files, Architecture architecture) {
        Segment.write(architecture, new Checkpoint(files), Segment.IDS, architecture.depth, false);
    }

    /** Makes an encoder able to stop at a layer, by adding a segment or by splitting one. */
    public void reach(ModelFiles files, int layer) {
        if (!stopsAt(layer)) {
            extend(files, layer);
        }
    }

    /** Returns whether the weights' own output layer is used although the configuration ties it to the embeddings. */
    public boolean overridesTie() {
        return overridesTie;
    }

    /** Returns, for each text, an encoder's vectors, a classifier's logits or a causal model's log-probabilities. */
    public List<float[]> run(List<Sequence> sequences, int layer, Workers workers) {
        return workers.map(Pack.divide(sequences), pack -> guard.use(() -> run(pack, layer))).stream()
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public void close() {
        guard.free(() -> segments.forEach(this::free));
    }

    private boolean stopsAt(int layer) {
        return segments.stream().anyMatch(segment -> segment.to() == layer);
    }

    private synchronized void extend(ModelFiles files, int layer) {
        if (stopsAt(layer)) {
            return;
        }
        Checkpoint checkpoint = new Checkpoint(files);
        List<Segment> chain = new ArrayList<>(segments);
        int place = (int) chain.stream().filter(segment -> segment.to() < layer).count();
        Segment lower =
                load(checkpoint, place == 0 ? Segment.IDS : chain.get(place - 1).to(), layer);
        chain.add(place, lower);
        if (place + 1 == chain.size()) {
            segments = chain;
            return;
        }
        Segment whole = chain.get(place + 1);
        try {
            chain.set(place + 1, load(checkpoint, layer, whole.to()));
        } catch (RuntimeException | Error e) {
            free(lower);
            throw e;
        }
        guard.replace(() -> segments = chain);
        free(whole);
    }

    private Segment load(Checkpoint checkpoint, int from, int to) {
        try {
            return Segment.load(
                    Segment.write(architecture, checkpoint, from, to, quantize), from, to, checkpoint.folder());
        } catch (OrtException e) {
            throw failure("load", e);
        }
    }

    private void free(Segment segment) {
        try {
            segment.session().close();
        } catch (OrtException e) {
            throw failure("free", e);
        }
    }

    private List<float[]> run(Pack pack, int layer) {
        Map<String, OnnxTensor> inputs = new HashMap<>();
        List<Runnable> closers = new ArrayList<>();
        try {
            for (Map.Entry<String, long[]> input : pack.inputs(architecture).entrySet()) {
                OnnxTensor tensor = tensor(input.getKey(), input.getValue());
                closers.add(tensor::close);
                inputs.put(input.getKey(), tensor);
            }
            for (Segment segment : segments) {
                OrtSession.Result result = segment.session().run(inputs);
                closers.add(result::close);
                OnnxTensor output = (OnnxTensor) result.get(0);
                if (segment.to() == layer) {
                    return split(output.getFloatBuffer(), pack);
                }
                inputs.put(Segment.VECTORS, output);
            }
            throw new IllegalStateException("layer " + layer + " is not loaded");
        } catch (OrtException e) {
            throw failure("run", e);
        } finally {
            closers.forEach(Runnable::run);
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
            float[] result = new float[architecture.resultSize(sequence)];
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

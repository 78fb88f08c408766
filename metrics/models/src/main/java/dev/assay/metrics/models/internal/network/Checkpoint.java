package dev.assay.metrics.models.internal.network;

import dev.assay.api.AssayException;
import dev.assay.api.EnvironmentException;
import dev.assay.api.UsageException;
import dev.assay.metrics.models.internal.files.ModelFiles;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A model's tensors from all its shards, by their names in the bare model. */
final class Checkpoint {
    /** A model saved with a head has its body under one of these. */
    private static final List<String> PREFIXES =
            List.of("bert.", "deberta.", "distilbert.", "gpt_neox.", "roberta.", "transformer.", "model.");

    private final String model;
    private final Path folder;
    private final Map<String, Tensor> tensors = new HashMap<>();
    private boolean overridesTie;

    Checkpoint(ModelFiles files) {
        model = files.name();
        folder = files.folder();
        for (String file : files.weights()) {
            Function<String, AssayException> fault = problem -> files.damaged(file, problem);
            Map<String, Tensor> found =
                    file.endsWith(".bin") ? TorchFile.read(folder, file, fault) : Safetensors.read(folder, file, fault);
            found.forEach((name, tensor) -> tensors.put(modernName(name), tensor));
        }
    }

    Path folder() {
        return folder;
    }

    private boolean has(String name) {
        return find(name) != null;
    }

    /** Returns a tensor that must have the shape which the configuration implies. */
    Tensor get(String name, long... shape) {
        Tensor tensor = find(name);
        if (tensor == null) {
            throw new UsageException(model + " has no tensor " + name + " in fp32, fp16 or bf16. Use a full checkpoint"
                    + " that is not quantised.");
        }
        List<Long> expected = Arrays.stream(shape).boxed().toList();
        if (!tensor.shape().equals(expected)) {
            throw new UsageException("in " + model + ", " + name + " has the shape " + tensor.shape()
                    + " where config.json implies " + expected + ". Use files that were saved together.");
        }
        return tensor;
    }

    /** Returns the output layer. A merged fine-tune may have its own although its configuration says that it is tied. */
    Tensor head(String own, String embedding, boolean tied, long... shape) {
        if (tied && has(embedding)) {
            if (!has(own) || sameValues(get(own, shape), get(embedding, shape))) {
                return get(embedding, shape);
            }
            overridesTie = true;
        }
        return get(own, shape);
    }

    boolean overridesTie() {
        return overridesTie;
    }

    private boolean sameValues(Tensor one, Tensor other) {
        if (one.equals(other)) {
            return true;
        } else if (one.type() != other.type() || one.byColumn() != other.byColumn()) {
            return false;
        }
        try (RandomAccessFile first =
                        new RandomAccessFile(folder.resolve(one.file()).toFile(), "r");
                RandomAccessFile second =
                        new RandomAccessFile(folder.resolve(other.file()).toFile(), "r")) {
            first.seek(one.offset());
            second.seek(other.offset());
            byte[] these = new byte[1 << 16];
            byte[] those = new byte[these.length];
            for (long left = one.length(); left > 0 && Arrays.equals(these, those); left -= these.length) {
                first.readFully(these, 0, (int) Math.min(left, these.length));
                second.readFully(those, 0, (int) Math.min(left, these.length));
            }
            return Arrays.equals(these, those);
        } catch (IOException e) {
            throw new EnvironmentException("cannot read the weights in " + folder + " (" + e + ").", e);
        }
    }

    private @Nullable Tensor find(String name) {
        Tensor tensor = tensors.get(name);
        for (int i = 0; tensor == null && i < PREFIXES.size(); i++) {
            tensor = tensors.get(PREFIXES.get(i) + name);
        }
        return tensor;
    }

    private static String modernName(String name) {
        return name.replace("LayerNorm.gamma", "LayerNorm.weight")
                .replace("LayerNorm.beta", "LayerNorm.bias")
                .replaceFirst("^embed_out\\.", "lm_head.");
    }
}

package dev.assay.metrics.models.internal.network;

import dev.assay.api.UsageException;
import dev.assay.metrics.models.internal.files.ModelFiles;
import dev.assay.metrics.models.internal.network.Safetensors.Tensor;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A model's tensors from all its shards, by their names in the bare model. */
final class Checkpoint {
    /** A model saved with a head has its body under one of these. */
    private static final List<String> PREFIXES = List.of("bert.", "distilbert.", "roberta.", "transformer.", "model.");

    private final String model;
    private final Map<String, Tensor> tensors = new HashMap<>();

    Checkpoint(ModelFiles files) {
        model = files.name();
        for (String file : files.weights()) {
            Safetensors.read(files.folder(), file, problem -> files.damaged(file, problem))
                    .forEach((name, tensor) -> tensors.put(modernName(name), tensor));
        }
    }

    boolean has(String name) {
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

    private @Nullable Tensor find(String name) {
        Tensor tensor = tensors.get(name);
        for (int i = 0; tensor == null && i < PREFIXES.size(); i++) {
            tensor = tensors.get(PREFIXES.get(i) + name);
        }
        return tensor;
    }

    private static String modernName(String name) {
        return name.replace("LayerNorm.gamma", "LayerNorm.weight").replace("LayerNorm.beta", "LayerNorm.bias");
    }
}

package dev.assay.metrics.similarity;

import dev.assay.api.EnvironmentException;
import dev.assay.api.Members;
import dev.assay.api.Model;
import dev.assay.api.UsageException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An object in one of a model's JSON files. A key that holds null counts as absent. */
record Config(String model, String file, Map<?, ?> values) {
    /** Reads a file, which is empty if the model lacks it. */
    static Config read(Model files, String model, String file) {
        return of(model, file, files.json(file).orElse(Map.of()));
    }

    static Config of(String model, String file, @Nullable Object json) {
        if (json instanceof Map<?, ?> values) {
            return new Config(model, file, values);
        }
        throw new Config(model, file, Map.of()).damaged("it lacks an object where one belongs");
    }

    <T> Optional<T> find(String key, Class<T> type) {
        return new Members(values, this::damaged).find(key, type);
    }

    Optional<Integer> size(String key) {
        Optional<Integer> size = find(key, Integer.class);
        if (size.orElse(1) < 1) {
            throw damaged("\"" + key + "\" must be 1 or more");
        }
        return size;
    }

    EnvironmentException damaged(String problem) {
        return new EnvironmentException(
                file + " of " + model + " is damaged: " + problem + ". Get or save the model again.");
    }

    UsageException unsupported(String feature) {
        return new UsageException(
                file + " of " + model + " asks for " + feature + ", which Assay does not run. Choose another model.");
    }
}

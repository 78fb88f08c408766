package dev.assay.internal.spec;

import dev.assay.api.UsageException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * The models that a server or a function may load. A remote caller must not choose what is downloaded or which folder
 * is read, so a name must be listed exactly as the spec gives it.
 */
public final class AllowedModels implements Consumer<String> {
    private final List<String> names;

    private AllowedModels(List<String> names) {
        this.names = names;
    }

    /** Reads names that are separated by commas. */
    public static AllowedModels parse(String list) {
        return new AllowedModels(Arrays.stream(list.split(",", -1))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList());
    }

    public List<String> names() {
        return names;
    }

    /**
     * Lets a listed model pass.
     *
     * @throws UsageException for any other
     */
    @Override
    public void accept(String model) {
        if (!names.contains(model)) {
            throw new UsageException("the model \"" + model + "\" is not allowed here. "
                    + (names.isEmpty() ? "No model is" : "Use one of " + String.join(", ", names))
                    + "; whoever runs this service can add one to ASSAY_MODELS.");
        }
    }
}

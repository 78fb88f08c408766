package dev.assay.metrics.models.internal;

import dev.assay.api.Model;
import dev.assay.api.Option;
import dev.assay.api.Progress;
import dev.assay.api.Setup;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The setup of a metric that has only the three options of a model. */
class Given implements Setup {
    private static final Option<String> MODEL = Option.text("model", "");

    final Map<String, String> values = new HashMap<>();

    Given(Path model) {
        values.put("model", model.toString());
    }

    Model model() {
        return Model.find(this, MODEL, Model.REVISION, Model.DIGEST);
    }

    @Override
    public <T> Optional<T> find(Option<T> option) {
        return Optional.ofNullable(values.get(option.name())).map(option::parse);
    }

    @Override
    public boolean isGiven(Option<?> option) {
        return values.containsKey(option.name());
    }

    @Override
    public <T> T resolve(Option<T> option, T value) {
        values.put(option.name(), option.format(value));
        return value;
    }

    @Override
    public int threads() {
        return 2;
    }

    @Override
    public void checkModel(String model) {}

    @Override
    public Progress progress() {
        return Progress.NONE;
    }
}

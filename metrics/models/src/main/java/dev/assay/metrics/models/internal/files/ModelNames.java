package dev.assay.metrics.models.internal.files;

import java.util.Map;

/** The hub's oldest models go by two names, such as {@code gpt2} and {@code openai-community/gpt2}. */
final class ModelNames {
    private static final Map<String, String> OWNER_BY_FAMILY = Map.of(
            "bert", "google-bert",
            "distilbert", "distilbert",
            "distilgpt2", "distilbert",
            "distilroberta", "distilbert",
            "roberta", "FacebookAI",
            "xlm", "FacebookAI",
            "gpt2", "openai-community");

    private ModelNames() {}

    /** Returns a model's name without its owner, if the hub knows it by that too. */
    static String shortName(String model) {
        String name = model.substring(model.indexOf('/') + 1);
        return fullName(name).equalsIgnoreCase(model) ? name : model;
    }

    static String fullName(String model) {
        String owner = OWNER_BY_FAMILY.get(model.split("-", 2)[0]);
        if (owner == null || model.contains("/")) {
            return model;
        }
        return (model.endsWith("-openai-detector") ? "openai-community" : owner) + "/" + model;
    }
}

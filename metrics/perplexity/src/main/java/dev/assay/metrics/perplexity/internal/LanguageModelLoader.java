package dev.assay.metrics.perplexity.internal;

import dev.assay.api.Option;
import dev.assay.api.Setup;
import java.util.ServiceLoader;

/** Loads language models. {@code assay-models} provides it through {@link ServiceLoader}. */
public interface LanguageModelLoader {
    /** Loads the model that a spec names, and pins its revision or digest in the signature. */
    LanguageModel load(Setup setup, Option<String> model, Option<String> revision, Option<String> digest);
}

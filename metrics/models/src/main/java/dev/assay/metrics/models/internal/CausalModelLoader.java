package dev.assay.metrics.models.internal;

import dev.assay.api.Option;
import dev.assay.api.Setup;
import dev.assay.metrics.models.internal.files.ModelFiles;
import dev.assay.metrics.models.internal.runtime.Workers;
import dev.assay.metrics.perplexity.internal.LanguageModel;
import dev.assay.metrics.perplexity.internal.LanguageModelLoader;

/** Gives perplexity its models. */
public final class CausalModelLoader implements LanguageModelLoader {
    /** Creates the loader. */
    public CausalModelLoader() {}

    @Override
    public LanguageModel load(Setup setup, Option<String> model, Option<String> revision, Option<String> digest) {
        return new CausalModel(ModelFiles.open(setup, model, revision, digest), Workers.of(setup.threads()));
    }
}

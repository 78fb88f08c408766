package dev.assay.metrics.models.internal;

import dev.assay.api.ModelStore;
import dev.assay.api.Progress;
import dev.assay.metrics.models.internal.chat.JinjaTemplate;
import dev.assay.metrics.models.internal.files.Environment;
import dev.assay.metrics.models.internal.files.ModelFiles;
import dev.assay.metrics.models.internal.network.Architecture;
import dev.assay.metrics.models.internal.network.Network;
import dev.assay.metrics.models.internal.tokens.TokenizerFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Fills the Hugging Face cache for {@code assay models pull}. */
public final class HubStore implements ModelStore {

    @Override
    public Path pull(String model, String revision, Progress progress) {
        ModelFiles files = ModelFiles.onHub(Environment.current(), model, revision, true, progress);
        Architecture architecture = Architecture.of(files);
        TokenizerFiles.fetch(files);
        Network.check(files, architecture);
        fetchSentenceSettings(files);
        files.extraText(JinjaTemplate.FILE);
        files.pin();
        return files.folder();
    }

    /** A sentence-transformers model has a few more files, and a cache must know that any other model lacks them. */
    private static void fetchSentenceSettings(ModelFiles files) {
        if (files.has("modules.json") && files.extra("modules.json").orElse(null) instanceof List<?> modules) {
            files.has("sentence_bert_config.json");
            files.has("config_sentence_transformers.json");
            for (Object module : modules) {
                if (module instanceof Map<?, ?> entry
                        && entry.get("path") instanceof String path
                        && path.matches("\\w[\\w-]*")) {
                    files.has(path + "/config.json");
                }
            }
        }
    }
}

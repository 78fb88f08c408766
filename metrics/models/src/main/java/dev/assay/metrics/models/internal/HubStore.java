package dev.assay.metrics.models.internal;

import dev.assay.api.ModelStore;
import dev.assay.api.Progress;
import dev.assay.metrics.models.internal.files.Environment;
import dev.assay.metrics.models.internal.files.ModelFiles;
import dev.assay.metrics.models.internal.network.Architecture;
import dev.assay.metrics.models.internal.network.Network;
import dev.assay.metrics.models.internal.tokens.TokenizerFiles;
import java.nio.file.Path;

/** Fills the Hugging Face cache for {@code assay models pull}. */
public final class HubStore implements ModelStore {
    /** Creates the store. */
    public HubStore() {}

    @Override
    public Path pull(String model, String revision, Progress progress) {
        ModelFiles files = ModelFiles.onHub(Environment.current(), model, revision, true, progress);
        Architecture architecture = Architecture.of(files);
        TokenizerFiles.fetch(files);
        Network.check(files, architecture);
        files.pin();
        return files.folder();
    }
}

package dev.assay.api;

import java.nio.file.Path;

/**
 * Where metrics get their models, as {@code assay models pull} sees it. List the class in {@code
 * META-INF/services/dev.assay.api.ModelStore}.
 */
public interface ModelStore {
    /**
     * Downloads what a model needs to run with no network, and replaces any file that is damaged.
     *
     * @param revision a branch, tag or commit
     * @return the folder that holds the model
     * @throws UsageException if there is no such model, or no metric could run it
     * @throws EnvironmentException if it cannot be downloaded or stored
     */
    Path pull(String model, String revision, Progress progress);
}

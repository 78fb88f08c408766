package dev.assay.internal.spec;

import dev.assay.api.EnvironmentException;
import dev.assay.api.Progress;
import dev.assay.api.UsageException;
import java.util.function.Consumer;

/**
 * What the runtime lends to a run.
 *
 * @param modelCheck throws {@link UsageException} for a model that may not be loaded
 * @param servesOthers whether requests come from other people
 * @param checkpoint runs before each batch is read and during a long row, and throws to stop the run
 */
public record Host(
        int threads, Progress progress, Consumer<String> modelCheck, boolean servesOthers, Runnable checkpoint) {

    /** Throws if the run is to stop. */
    public void check() {
        if (Thread.currentThread().isInterrupted()) {
            throw interrupted();
        }
        checkpoint.run();
    }

    public static EnvironmentException interrupted() {
        return new EnvironmentException("the run was interrupted.");
    }
}

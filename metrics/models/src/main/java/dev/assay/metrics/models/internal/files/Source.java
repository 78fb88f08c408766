package dev.assay.metrics.models.internal.files;

import dev.assay.api.AssayException;
import java.nio.file.Path;
import java.util.List;

/** Where one version of a model's files comes from. */
interface Source {
    /** Returns the folder in which found files lie. */
    Path folder();

    /** Returns whether the model has a file, after downloading it if need be. */
    boolean fetch(String file);

    /** Returns whether a file that {@link #fetch} did not find is known not to exist, rather than out of reach. */
    default boolean surelyLacks(String file) {
        return true;
    }

    /** Returns the error for a file that the model needs and lacks, with the advice for when it truly has none. */
    AssayException missing(String file, String advice);

    /** Returns what a user should do about a damaged file. */
    String repairAdvice();

    /** Called once all of a model's files are there; returns what identifies them in a signature. */
    String pin(List<String> files);
}

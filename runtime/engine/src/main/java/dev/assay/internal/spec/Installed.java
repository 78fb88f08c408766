package dev.assay.internal.spec;

import dev.assay.api.Descriptor;
import dev.assay.api.EnvironmentException;
import dev.assay.api.Metric;
import java.security.CodeSource;

/** A metric that was found, with its descriptor. */
public record Installed(Metric metric, Descriptor descriptor) {
    /** Names the jar that the metric came from, for errors. */
    public String origin() {
        return originOf(metric.getClass());
    }

    /** Reports a fault in the metric's own code. */
    public EnvironmentException failure(String where, Throwable cause) {
        return new EnvironmentException(
                "the metric " + descriptor.id() + " (" + origin() + ") failed " + where + ": " + cause
                        + ". Report this to its author.",
                cause);
    }

    static String originOf(Class<?> type) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        String path = source == null || source.getLocation() == null
                ? ""
                : source.getLocation().getPath();
        return path.endsWith(".jar") ? path.substring(path.lastIndexOf('/') + 1) : type.getName();
    }
}

package dev.assay.internal.spec;

import dev.assay.api.Descriptor;
import dev.assay.api.EnvironmentException;
import dev.assay.api.Metric;
import dev.assay.api.Option;
import java.lang.reflect.UndeclaredThrowableException;
import java.security.CodeSource;
import java.util.ServiceConfigurationError;

/**
 * A metric that was found, with its descriptor.
 *
 * @param origin the name of the jar that it came from, for errors
 */
public record Installed(Metric metric, Descriptor descriptor, String origin) {
    public boolean hasOption(String name) {
        for (Option<?> option : descriptor.options()) {
            if (option.name().equals(name)) {
                return true;
            }
        }
        return false;
    }

    /** Reports a fault in the metric's own code. */
    public EnvironmentException failure(String where, Throwable cause) {
        return new EnvironmentException(
                "the metric " + descriptor.id() + " (" + origin + ") failed " + where + ": " + explain(cause), cause);
    }

    /** Names a fault, with the remedy for those that come from how a plugin was built. */
    static String explain(Throwable fault) {
        Throwable cause = fault;
        while (cause.getCause() != null
                && (cause instanceof UndeclaredThrowableException
                        || cause instanceof ServiceConfigurationError
                        || cause instanceof ExceptionInInitializerError)) {
            cause = cause.getCause();
        }
        if (cause instanceof UnsupportedClassVersionError) {
            return cause + ". Use a newer Java, or compile the plugin for this one.";
        }
        if (cause instanceof LinkageError
                && String.valueOf(cause.getMessage()).replace('/', '.').contains(Metric.class.getPackageName())) {
            return cause + ". It seems to need an API level above " + Metric.API_LEVEL + ". Upgrade Assay.";
        }
        return cause
                + (cause instanceof NoClassDefFoundError
                        ? ". If that class is a library's, put the library's jar beside the plugin's."
                        : ". Report this to its author.");
    }

    static String originOf(Class<?> type) {
        if (type.getClassLoader() instanceof PluginLoader plugin) {
            return plugin.jar().getFileName().toString();
        }
        CodeSource source = type.getProtectionDomain().getCodeSource();
        String path = source == null || source.getLocation() == null
                ? ""
                : source.getLocation().getPath();
        return path.endsWith(".jar") ? path.substring(path.lastIndexOf('/') + 1) : type.getName();
    }
}

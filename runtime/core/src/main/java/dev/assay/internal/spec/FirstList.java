package dev.assay.internal.spec;

import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/**
 * Shows ServiceLoader only the first jar's list of providers. The command line's jar lists all the metrics, and opening
 * the other sixty jars to look for more would take a tenth of a short run.
 */
final class FirstList extends ClassLoader {
    /** The launcher and the Python package set this, as they know which jar is first. */
    private static final String PROPERTY = "assay.first-jar-lists-metrics";

    private FirstList(ClassLoader parent) {
        super(parent);
    }

    static ClassLoader ifComplete(ClassLoader loader) {
        return Boolean.getBoolean(PROPERTY) ? new FirstList(loader) : loader;
    }

    @Override
    public Enumeration<URL> getResources(String name) {
        URL first = getResource(name);
        return Collections.enumeration(first == null ? List.of() : List.of(first));
    }
}

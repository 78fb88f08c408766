package dev.assay.api;

import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;

/** Finds each service once, since a search opens every jar. */
final class Services {
    private static final Map<Class<?>, Object> FOUND = new ConcurrentHashMap<>();

    private Services() {}

    /** Looks with this API's class loader, which is Assay's own even when a plugin in a folder asks. */
    static <T> Optional<T> find(Class<T> type) {
        return Optional.ofNullable(FOUND.computeIfAbsent(
                        type,
                        unused -> ServiceLoader.load(type, Services.class.getClassLoader())
                                .findFirst()
                                .orElse(null)))
                .map(type::cast);
    }
}

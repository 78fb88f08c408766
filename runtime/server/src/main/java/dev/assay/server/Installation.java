package dev.assay.server;

import dev.assay.internal.spec.AllowedModels;
import dev.assay.internal.spec.Registry;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the operator set up. It is read before Quarkus starts, and never while a native image is built. */
record Installation(Registry registry, AllowedModels allowedModels, KeptModels models, Token token) {
    private static @Nullable Installation current;

    static synchronized Installation current() {
        if (current == null) {
            Registry registry = Registry.load(pluginFolders());
            AllowedModels allowed = AllowedModels.fromEnvironment();
            KeptModels models =
                    new KeptModels(registry, allowed, Runtime.getRuntime().availableProcessors());
            current = new Installation(registry, allowed, models, Token.of(System.getenv("ASSAY_TOKEN")));
        }
        return current;
    }

    /** The folders of {@code assay serve --plugins}. */
    private static List<Path> pluginFolders() {
        return Arrays.stream(System.getProperty("assay.plugin-folders", "").split(File.pathSeparator, -1))
                .filter(folder -> !folder.isEmpty())
                .map(Path::of)
                .toList();
    }
}

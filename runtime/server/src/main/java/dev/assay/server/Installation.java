package dev.assay.server;

import dev.assay.Engine;
import dev.assay.Terms;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * What the operator set up. It is read before Quarkus starts, and never while a native image is built.
 *
 * @param modelSpecs a spec for each model that has been loaded and needs no other option
 */
record Installation(Engine engine, List<String> modelSpecs, Token token, Limits limits) {
    private static @Nullable Installation current;

    static synchronized Installation current() {
        if (current == null) {
            Engine.Builder engine = Engine.builder()
                    .terms(Terms.JSON)
                    .allowModels(System.getenv().getOrDefault("ASSAY_MODELS", ""));
            pluginFolders().forEach(engine::plugins);
            current = new Installation(
                    engine.pluginsFromEnvironment().build(),
                    new CopyOnWriteArrayList<>(),
                    Token.of(System.getenv("ASSAY_TOKEN")),
                    Limits.of(System.getenv()));
        }
        return current;
    }

    List<String> allowedModels() {
        return engine.allowedModels().orElseThrow();
    }

    /** The folders of {@code assay serve --plugins}. */
    private static List<Path> pluginFolders() {
        return Arrays.stream(System.getProperty("assay.plugin-folders", "").split(File.pathSeparator, -1))
                .filter(folder -> !folder.isEmpty())
                .map(Path::of)
                .toList();
    }
}

package dev.assay.cli;

import dev.assay.Engine;
import dev.assay.Terms;
import java.nio.file.Path;
import java.util.List;

/** The flag that adds third-party metrics. */
final class PluginOptions {
    private final Flags.Several<Path> folders;

    PluginOptions(Flags flags) {
        folders = flags.several(
                Path.class, "--plugins", "DIR", "A folder of third-party metric jars. Also read from ASSAY_PLUGINS.");
    }

    List<Path> folders() {
        return folders.values();
    }

    Engine engine(Console console) {
        Engine.Builder engine = Engine.builder().terms(Terms.FLAGS).progress(console.progress());
        for (Path folder : folders()) {
            engine.plugins(folder);
        }
        return engine.pluginsFromEnvironment().build();
    }
}

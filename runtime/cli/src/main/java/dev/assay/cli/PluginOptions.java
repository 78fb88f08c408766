package dev.assay.cli;

import dev.assay.Engine;
import dev.assay.Terms;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The flag that adds third-party metrics. */
final class PluginOptions {
    @Option(
            names = "--plugins",
            paramLabel = "DIR",
            description = "A folder of third-party metric jars. Also read from ASSAY_PLUGINS.")
    List<Path> folders = new ArrayList<>();

    Engine engine(Console console) {
        Engine.Builder engine = Engine.builder().terms(Terms.FLAGS).progress(console.progress());
        for (Path folder : folders) {
            engine.plugins(folder);
        }
        return engine.pluginsFromEnvironment().build();
    }
}

package dev.assay.cli;

import dev.assay.internal.spec.Registry;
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

    Registry registry() {
        return Registry.load(folders);
    }
}

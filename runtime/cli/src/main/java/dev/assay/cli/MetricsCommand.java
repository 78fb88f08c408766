package dev.assay.cli;

import dev.assay.Engine;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** {@code assay metrics}. */
@CommandLine.Command(
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = "List the installed metrics, or show one with its options.")
final class MetricsCommand implements Subcommand {
    private final Console console;

    @CommandLine.Parameters(arity = "0..1", paramLabel = "ID", description = "The metric to show.")
    @Nullable
    String id;

    @CommandLine.Option(names = "--format", paramLabel = "FORMAT", description = "table (the default) or json.")
    OutputFormat format = OutputFormat.TABLE;

    @CommandLine.Mixin
    PluginOptions plugins = new PluginOptions();

    MetricsCommand(Console console) {
        this.console = console;
    }

    @Override
    public int run() throws IOException {
        format.requireTableOrJson("metrics");
        try (Engine engine = plugins.engine(console)) {
            console.print((id == null ? engine.catalogue() : engine.catalogue(id)).render(format.on(console)));
        }
        return 0;
    }
}

package dev.assay.cli;

import dev.assay.Engine;
import dev.assay.api.UsageException;
import java.io.IOException;

/** {@code assay metrics}. */
final class MetricsCommand implements Subcommand {
    private final Console console;
    private final Flags.Several<String> ids;
    private final Flags.One<OutputFormat> format;
    private final PluginOptions plugins;

    MetricsCommand(Console console, Flags flags) {
        this.console = console;
        flags.describe("List the installed metrics, or show one with its options.")
                .customSynopsis("assay metrics [ID] [FLAGS]");
        ids = flags.operands(String.class, "ID", "The metric to show.");
        format = flags.one(OutputFormat.class, "--format", "FORMAT", "table (the default) or json.");
        plugins = new PluginOptions(flags);
    }

    @Override
    public int run() throws IOException {
        OutputFormat chosen = format.or(OutputFormat.TABLE);
        chosen.requireTableOrJson("metrics");
        if (ids.values().size() > 1) {
            throw new UsageException("name one metric, or none to list them all.");
        }
        try (Engine engine = plugins.engine(console)) {
            console.print((ids.values().isEmpty()
                            ? engine.catalogue()
                            : engine.catalogue(ids.values().get(0)))
                    .render(chosen.format(), console.hasColour()));
        }
        return 0;
    }
}

package dev.assay.cli;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Option;
import dev.assay.api.UsageException;
import dev.assay.internal.json.Json;
import dev.assay.internal.report.Catalogue;
import dev.assay.internal.report.Figures;
import dev.assay.internal.spec.Installed;
import dev.assay.internal.spec.Registry;
import dev.assay.internal.table.Cell;
import dev.assay.internal.table.Table;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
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
    Format format = Format.TABLE;

    @CommandLine.Mixin
    PluginOptions plugins = new PluginOptions();

    MetricsCommand(Console console) {
        this.console = console;
    }

    @Override
    public int run() throws IOException {
        Registry registry = plugins.registry();
        Collection<Installed> metrics = id == null ? registry.all() : registry.lookUp(id);
        switch (format) {
            case JSON ->
                console.print(
                        Json.toPrettyString(Catalogue.toTree(metrics, id == null ? registry.shorthands() : Map.of()))
                                + "\n");
            case TABLE ->
                console.print(
                        id == null
                                ? list(registry)
                                : metrics.stream().map(this::details).collect(Collectors.joining("\n")));
            case CSV, MARKDOWN -> throw new UsageException("assay metrics prints a table or json, not " + format + ".");
        }
        return 0;
    }

    private String list(Registry registry) {
        Table table = new Table(List.of("id", "range", "better", "what it measures"));
        for (Installed installed : registry.all()) {
            Descriptor metric = installed.descriptor();
            table.add(List.of(
                    Cell.text(metric.id()).in(Cell.Tone.STRONG),
                    Cell.text(range(metric)),
                    Cell.text(metric.higherIsBetter() ? "higher" : "lower"),
                    Cell.text(metric.summary())));
        }
        registry.shorthands()
                .forEach((name, members) -> table.add(List.of(
                        Cell.text(name).in(Cell.Tone.STRONG),
                        Cell.text(""),
                        Cell.text(""),
                        Cell.text("Short for " + String.join(",", members)))));
        return TerminalTable.render(table, console.style(), "")
                + "\nRun \"assay metrics ID\" for a metric's options.\n";
    }

    private String details(Installed installed) {
        Descriptor metric = installed.descriptor();
        Table options = new Table(List.of("option", "default", "values", "meaning"));
        for (Option<?> option : metric.options()) {
            options.add(List.of(
                    Cell.text(option.name()).in(Cell.Tone.STRONG),
                    Cell.text(Catalogue.defaultOf(option).orElse("")),
                    Cell.text(option.accepts()),
                    Cell.text(option.description())));
        }
        return console.style().bold(metric.id()) + ": " + Style.printable(metric.summary()) + "\n"
                + "Range " + range(metric) + "; " + (metric.higherIsBetter() ? "higher" : "lower") + " is better; rev "
                + metric.rev() + "; from " + installed.origin() + "\n"
                + fields("Needs", metric.requiredFields()) + fields("May read", metric.optionalFields())
                + (metric.options().isEmpty() ? "" : "\n" + TerminalTable.render(options, console.style(), ""));
    }

    private static String fields(String label, List<Field<?>> fields) {
        return fields.isEmpty()
                ? ""
                : fields.stream().map(Field::name).collect(Collectors.joining(", ", label + ": ", "\n"));
    }

    private static String range(Descriptor metric) {
        return Figures.brief(metric.min())
                + (Double.isInfinite(metric.max()) ? " and up" : " to " + Figures.brief(metric.max()));
    }
}

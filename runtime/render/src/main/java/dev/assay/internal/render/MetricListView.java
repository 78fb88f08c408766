package dev.assay.internal.render;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Option;
import dev.assay.internal.results.Figures;
import dev.assay.internal.results.MetricList;
import dev.assay.internal.table.Cell;
import dev.assay.internal.table.Table;
import java.util.List;
import java.util.stream.Collectors;

/** The list of metrics, or some in detail, for a terminal. */
record MetricListView(Style style) {
    static String render(MetricList list, Style style) {
        MetricListView view = new MetricListView(style);
        return list.detailed()
                ? list.metrics().stream().map(view::details).collect(Collectors.joining("\n"))
                : view.list(list);
    }

    private String list(MetricList list) {
        Table table = new Table(List.of("id", "range", "better", "what it measures"));
        for (MetricList.Entry installed : list.metrics()) {
            Descriptor metric = installed.descriptor();
            table.add(List.of(
                    Cell.text(metric.id()).in(Cell.Tone.STRONG),
                    Cell.text(range(metric)),
                    Cell.text(metric.higherIsBetter() ? "higher" : "lower"),
                    Cell.text(metric.summary())));
        }
        list.shorthands()
                .forEach((name, members) -> table.add(List.of(
                        Cell.text(name).in(Cell.Tone.STRONG),
                        Cell.text(""),
                        Cell.text(""),
                        Cell.text("Short for " + String.join(",", members)))));
        return TerminalTable.render(table, style, "") + "\nRun \"assay metrics ID\" for a metric's options.\n";
    }

    private String details(MetricList.Entry installed) {
        Descriptor metric = installed.descriptor();
        Table options = new Table(List.of("option", "default", "values", "meaning"));
        for (Option<?> option : metric.options()) {
            options.add(List.of(
                    Cell.text(option.name()).in(Cell.Tone.STRONG),
                    Cell.text(MetricList.defaultOf(option).orElse("")),
                    Cell.text(option.accepts()),
                    Cell.text(option.description())));
        }
        return style.bold(metric.id()) + ": " + Style.printable(metric.summary()) + "\n"
                + "Range " + range(metric) + "; " + (metric.higherIsBetter() ? "higher" : "lower") + " is better; rev "
                + metric.rev() + "; from " + installed.origin() + "\n"
                + fields("Needs", metric.requiredFields()) + fields("May read", metric.optionalFields())
                + (metric.options().isEmpty() ? "" : "\n" + TerminalTable.render(options, style, ""));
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

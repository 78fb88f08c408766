package dev.assay;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Option;
import dev.assay.internal.results.Trees;
import dev.assay.internal.spec.Installed;
import dev.assay.spi.render.Canvas;
import dev.assay.spi.render.Cell;
import dev.assay.spi.render.Document;
import dev.assay.spi.render.Figures;
import dev.assay.spi.render.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Installed metrics, with their fields and options. */
public final class Catalogue {
    private final List<Installed> installed;
    private final Map<String, List<String>> shorthands;

    /** Whether these are the few that a user asked about, and not all. */
    private final boolean detailed;

    Catalogue(Collection<Installed> metrics, Map<String, List<String>> shorthands, boolean detailed) {
        this.installed = List.copyOf(metrics);
        this.shorthands = shorthands;
        this.detailed = detailed;
    }

    /** Returns the metrics. */
    public List<Descriptor> metrics() {
        return installed.stream().map(Installed::descriptor).toList();
    }

    /** Returns the ids that stand for several metrics, with those. */
    public Map<String, List<String>> shorthands() {
        return shorthands;
    }

    /** Returns the members of the JSON form. */
    public Map<String, @Nullable Object> toMap() {
        List<?> metrics = metrics().stream().map(Catalogue::tree).toList();
        return Trees.object("schema", Outcome.SCHEMA, "metrics", metrics, "shorthands", shorthands);
    }

    /** Returns the list as {@code assay metrics} prints it: a table or JSON. */
    public String render(Format format) {
        return render(format, false);
    }

    /** Returns the same. If {@code colour} is true, a table has a terminal's colours. */
    public String render(Format format, boolean colour) {
        format.requireOneOf("the list of metrics", Format.JSON, Format.TABLE);
        Document document = detailed ? out -> installed.forEach(metric -> writeDetails(metric, out)) : this::writeList;
        return format == Format.JSON ? Format.json(toMap()) : format.renderer().render(document, colour);
    }

    private static Map<String, @Nullable Object> tree(Descriptor metric) {
        List<Object> options = new ArrayList<>();
        for (Option<?> option : metric.options()) {
            Map<String, @Nullable Object> tree = Trees.object(
                    "name", option.name(), "description", option.description(), "accepts", option.accepts());
            defaultOf(option).ifPresent(value -> tree.put("default", value));
            options.add(tree);
        }
        return Trees.object(
                "id", metric.id(),
                "summary", metric.summary(),
                "rev", metric.rev(),
                "range", List.of(metric.min(), metric.max()),
                "higher_is_better", metric.higherIsBetter(),
                "required_fields", names(metric.requiredFields()),
                "optional_fields", names(metric.optionalFields()),
                "options", options);
    }

    private void writeList(Canvas out) {
        Table table = new Table(List.of("id", "range", "better", "what it measures"));
        metrics().forEach(metric -> table.add(row(metric.id(), range(metric), better(metric), metric.summary())));
        shorthands.forEach((name, members) -> table.add(row(name, "", "", "Short for " + String.join(",", members))));
        out.table(table);
        out.legend("Run \"assay metrics ID\" for a metric's options.");
    }

    private static void writeDetails(Installed installed, Canvas out) {
        Descriptor metric = installed.descriptor();
        out.line(Cell.text(metric.id()).in(Cell.Tone.STRONG), Cell.text(": " + metric.summary()));
        out.legend("Range " + range(metric) + "; " + better(metric) + " is better; rev " + metric.rev() + "; from "
                + installed.origin());
        if (!metric.requiredFields().isEmpty()) {
            out.legend("Needs: " + String.join(", ", names(metric.requiredFields())));
        }
        if (!metric.optionalFields().isEmpty()) {
            out.legend("May read: " + String.join(", ", names(metric.optionalFields())));
        }
        out.gap();
        Table options = new Table(List.of("option", "default", "values", "meaning"));
        for (Option<?> option : metric.options()) {
            options.add(row(option.name(), defaultOf(option).orElse(""), option.accepts(), option.description()));
        }
        if (!metric.options().isEmpty()) {
            out.table(options);
        }
    }

    private static List<Cell> row(String name, String... texts) {
        return Stream.concat(
                        Stream.of(Cell.text(name).in(Cell.Tone.STRONG)),
                        Stream.of(texts).map(Cell::text))
                .toList();
    }

    private static <T> Optional<String> defaultOf(Option<T> option) {
        return option.defaultValue().map(option::format);
    }

    private static List<String> names(List<Field<?>> fields) {
        return fields.stream().map(Field::name).toList();
    }

    private static String better(Descriptor metric) {
        return metric.higherIsBetter() ? "higher" : "lower";
    }

    private static String range(Descriptor metric) {
        if (Double.isInfinite(metric.min()) && Double.isInfinite(metric.max())) {
            return "any";
        }
        return Figures.brief(metric.min())
                + (Double.isInfinite(metric.max()) ? " and up" : " to " + Figures.brief(metric.max()));
    }
}

package dev.assay.server;

import dev.assay.Catalogue;
import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Option;
import io.quarkus.smallrye.openapi.OpenApiFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.media.Schema;

/** Adds to the OpenAPI document what the engine knows: its settings, its metrics, their options and their fields. */
@OpenApiFilter(stages = OpenApiFilter.RunStage.RUNTIME_STARTUP)
public final class OpenApiMetrics implements OASFilter {
    @Override
    public void filterOpenAPI(OpenAPI document) {
        Installation installation = Installation.current();
        Catalogue catalogue = installation.engine().catalogue();
        List<Descriptor> metrics = catalogue.metrics();
        Map<String, Schema> schemas = document.getComponents().getSchemas();
        document.getComponents().addSchema("MetricSpec", specSchema(metrics, catalogue.shorthands()));
        addFields(metrics, schemas.getOrDefault("Row", OASFactory.createSchema()));
        OpenApiSettings.addTo(schemas.getOrDefault("Request", OASFactory.createSchema()));
        if (installation.token().isSet()) {
            document.setSecurity(List.of(OASFactory.createSecurityRequirement().addScheme("token")));
        }
    }

    private static Schema specSchema(List<Descriptor> metrics, Map<String, List<String>> shorthands) {
        StringBuilder text = new StringBuilder("A metric's id with any options, such as `bleu`, `mrr@10` or"
                + " `rougeL:stem=true,as=stemmed`. `as` names the result. A report's signature is a spec too.\n");
        shorthands.forEach(
                (id, members) -> text.append("\n`%s` stands for `%s`.\n".formatted(id, String.join(",", members))));
        for (Descriptor metric : metrics) {
            text.append("\n**%s**: %s\n".formatted(metric.id(), metric.summary()));
            for (Option<?> option : metric.options()) {
                text.append("- `%s` (`%s`%s): %s\n"
                        .formatted(
                                option.name(),
                                option.accepts(),
                                defaultOf(option)
                                        .map(", default `%s`"::formatted)
                                        .orElse(""),
                                option.description()));
            }
        }
        return OASFactory.createSchema()
                .addType(Schema.SchemaType.STRING)
                .description(text.toString())
                .examples(metrics.stream().<Object>map(Descriptor::id).toList());
    }

    private static <T> Optional<String> defaultOf(Option<T> option) {
        return option.defaultValue().map(option::format);
    }

    /** Declares the fields that the static document lacks, such as a plugin's. */
    private static void addFields(List<Descriptor> metrics, Schema row) {
        Map<String, List<String>> readers = new TreeMap<>();
        for (Descriptor metric : metrics) {
            Stream.concat(metric.requiredFields().stream(), metric.optionalFields().stream())
                    .map(Field::name)
                    .filter(name -> !row.getProperties().containsKey(name))
                    .forEach(name -> readers.computeIfAbsent(name, unused -> new ArrayList<>())
                            .add(metric.id()));
        }
        readers.forEach((name, ids) -> row.addProperty(
                name, OASFactory.createSchema().description("Read by " + String.join(", ", ids) + ".")));
    }
}

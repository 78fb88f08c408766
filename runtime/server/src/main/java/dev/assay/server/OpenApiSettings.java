package dev.assay.server;

import dev.assay.Setting;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.models.media.Schema;

/** Adds the table of settings to the OpenAPI document's request. */
final class OpenApiSettings {
    private OpenApiSettings() {}

    static void addTo(Schema request) {
        for (Setting setting : Setting.values()) {
            Schema schema = schemaOf(setting.schema());
            if (setting == Setting.METRICS) {
                schema.items(OASFactory.createSchema().ref("MetricSpec"));
            }
            if (setting.inJson()) {
                request.addProperty(setting.key(), schema);
            }
        }
    }

    private static Schema schemaOf(Map<?, ?> keywords) {
        Schema schema = OASFactory.createSchema();
        keywords.forEach((keyword, value) -> {
            switch (keyword.toString()) {
                case "type" -> {
                    for (Object type : value instanceof List<?> types ? types : List.of(value)) {
                        schema.addType(Schema.SchemaType.valueOf(type.toString().toUpperCase(Locale.ROOT)));
                    }
                }
                case "items" -> schema.items(schemaOf((Map<?, ?>) value));
                case "additionalProperties" -> schema.additionalPropertiesSchema(schemaOf((Map<?, ?>) value));
                case "enum" -> schema.enumeration(new ArrayList<Object>((List<?>) value));
                case "minimum" -> schema.minimum(new BigDecimal(value.toString()));
                case "maximum" -> schema.maximum(new BigDecimal(value.toString()));
                default -> schema.set(keyword.toString(), value);
            }
        });
        return schema;
    }
}

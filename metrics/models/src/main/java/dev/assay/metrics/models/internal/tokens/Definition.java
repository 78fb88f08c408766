package dev.assay.metrics.models.internal.tokens;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.assay.api.AssayException;
import dev.assay.metrics.models.internal.files.Settings;
import java.io.IOException;
import java.util.function.Function;

/**
 * A tokenizer in the format of {@code tokenizer.json}.
 *
 * @param steps all but the model: the normaliser, the added tokens and so on, which settings may change
 * @param model the vocabulary, which runs to tens of megabytes and so stays text
 */
record Definition(Settings steps, String model) {
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build();

    static Definition parse(String text, Function<String, AssayException> fault) {
        try (JsonParser parser = JSON.createParser(text)) {
            parser.nextToken();
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                boolean isModel = parser.nextToken() == JsonToken.START_OBJECT && key.equals("model");
                int start = (int) parser.currentTokenLocation().getCharOffset();
                parser.skipChildren();
                if (isModel) {
                    int end = (int) parser.currentTokenLocation().getCharOffset() + 1;
                    Settings steps = Settings.parse(text.substring(0, start) + "null" + text.substring(end), fault);
                    steps.keys().remove("model");
                    return new Definition(steps, text.substring(start, end));
                }
            }
        } catch (IOException e) {
            throw fault.apply("its JSON is not valid");
        }
        throw fault.apply("it has no model");
    }

    /** Sets a step from its JSON. */
    void set(String step, String json) {
        steps.put(step, Settings.parse(json, steps::fault));
    }

    String toJson() {
        return "{\"model\":" + model + "," + steps.toString().substring(1);
    }
}

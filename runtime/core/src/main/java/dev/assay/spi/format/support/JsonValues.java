package dev.assay.spi.format.support;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.assay.spi.format.Numeral;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads JSON as maps, lists, strings, numbers, booleans and nulls. It needs only Jackson 2.15, which Spark 3.5 brings. */
public final class JsonValues {
    public static final int MAX_NESTING = 64;

    public static final JsonFactory FACTORY = JsonFactory.builder()
            // Python's json module writes NaN and Infinity.
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            // The shortest digits that read back, the same on every JDK.
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(MAX_NESTING).build())
            .build();

    private JsonValues() {}

    /** Reads the value that starts at the current token. NaN, which pandas writes for a missing value, is null. */
    public static @Nullable Object readValue(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> readObject(parser);
            case START_ARRAY -> readArray(parser);
            case VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> numeral(parser.getText());
            case VALUE_TRUE -> true;
            case VALUE_FALSE -> false;
            default -> null;
        };
    }

    /** Says what is wrong in a few words, without Jackson's advice on its own settings. */
    public static String describe(JsonProcessingException e) {
        String message = String.valueOf(e.getOriginalMessage());
        if (e instanceof StreamConstraintsException && message.contains("nesting")) {
            return "JSON is nested deeper than the limit of " + MAX_NESTING;
        }
        if (e instanceof JsonEOFException) {
            message = "it ends too soon";
        }
        String column =
                e.getLocation() == null ? "" : " at column " + e.getLocation().getColumnNr();
        return "malformed JSON" + column + ": "
                + message.replaceFirst("(?s)(: was expecting|: expected|: maybe| \\(for |, from `|: enable).*", "");
    }

    private static @Nullable Numeral numeral(String text) {
        return text.equals("NaN") ? null : new Numeral(text.replace("INF", "Infinity"));
    }

    public static Map<String, @Nullable Object> readObject(JsonParser parser) throws IOException {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            int size = object.size();
            object.put(name, readValue(parser));
            if (object.size() == size) {
                throw new JsonParseException(parser, "the key \"" + name + "\" is there twice");
            }
        }
        return object;
    }

    private static List<@Nullable Object> readArray(JsonParser parser) throws IOException {
        List<@Nullable Object> array = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            array.add(readValue(parser));
        }
        return array;
    }
}

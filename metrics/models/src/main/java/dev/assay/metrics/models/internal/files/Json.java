package dev.assay.metrics.models.internal.files;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.assay.api.AssayException;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A JSON object from a model's files. A key that holds null counts as absent. */
public final class Json {
    // Python writes Infinity for a tokenizer without a length limit.
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build();

    private final Map<String, Object> fields;
    private final Function<String, AssayException> fault;

    private Json(Map<String, Object> fields, Function<String, AssayException> fault) {
        this.fields = fields;
        this.fault = fault;
    }

    /** Parses an object. {@code fault} turns what is wrong with it, now or on access, into the error to throw. */
    public static Json parse(String text, Function<String, AssayException> fault) {
        try (JsonParser parser = FACTORY.createParser(text)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw fault.apply("it holds no JSON object");
            }
            return readObject(parser, fault);
        } catch (IOException e) {
            throw fault.apply("its JSON is not valid");
        }
    }

    /** Returns the keys, in order. */
    public Set<String> keys() {
        return fields.keySet();
    }

    /** Returns whether a key has a value. */
    public boolean has(String key) {
        return fields.get(key) != null;
    }

    /** Returns a value of any type. */
    public @Nullable Object get(String key) {
        return fields.get(key);
    }

    /** Sets a value. */
    public void put(String key, @Nullable Object value) {
        fields.put(key, value);
    }

    /** Returns a text that must be there. */
    public String text(String key) {
        return typed(key, String.class, "a text");
    }

    /** Returns a text, or a default. */
    public String text(String key, String otherwise) {
        return has(key) ? text(key) : otherwise;
    }

    /** Returns a flag, or a default. */
    public boolean flag(String key, boolean otherwise) {
        return has(key) ? typed(key, Boolean.class, "true or false") : otherwise;
    }

    /** Returns a number that must be there. */
    public double number(String key) {
        return typed(key, Number.class, "a number").doubleValue();
    }

    /** Returns a number, or a default. */
    public double number(String key, double otherwise) {
        return has(key) ? number(key) : otherwise;
    }

    /** Returns a whole number above 0 that must be there. */
    public int size(String key) {
        long size = typed(key, Long.class, "a whole number");
        if (size < 1 || size > Integer.MAX_VALUE) {
            throw fault.apply("\"" + key + "\" is out of range");
        }
        return (int) size;
    }

    /** Returns a whole number above 0, or a default. */
    public int size(String key, int otherwise) {
        return has(key) ? size(key) : otherwise;
    }

    /** Returns an array of whole numbers, none negative, that must be there. */
    public long[] counts(String key) {
        List<?> elements = typed(key, List.class, "an array");
        long[] counts = new long[elements.size()];
        for (int i = 0; i < counts.length; i++) {
            if (!(elements.get(i) instanceof Long count) || count < 0) {
                throw fault.apply("\"" + key + "\" must hold whole numbers of 0 or more");
            }
            counts[i] = count;
        }
        return counts;
    }

    /** Returns an object, which is empty if the key is absent. */
    public Json object(String key) {
        return has(key) ? typed(key, Json.class, "an object") : new Json(new LinkedHashMap<>(), fault);
    }

    /** Returns the error that blames this object's file. */
    public AssayException fault(String problem) {
        return fault.apply(problem);
    }

    @Override
    public String toString() {
        StringWriter text = new StringWriter();
        try (JsonGenerator generator = FACTORY.createGenerator(text)) {
            write(this, generator);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private <T> T typed(String key, Class<T> type, String expected) {
        Object value = fields.get(key);
        if (value == null || !type.isInstance(value)) {
            throw fault.apply("\"" + key + "\" must be " + expected);
        }
        return type.cast(value);
    }

    private static Json readObject(JsonParser parser, Function<String, AssayException> fault) throws IOException {
        Json object = new Json(new LinkedHashMap<>(), fault);
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            object.put(key, read(parser, fault));
        }
        return object;
    }

    private static @Nullable Object read(JsonParser parser, Function<String, AssayException> fault) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> readObject(parser, fault);
            case START_ARRAY -> {
                List<@Nullable Object> elements = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    elements.add(read(parser, fault));
                }
                yield elements;
            }
            case VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> {
                JsonParser.NumberType type = parser.getNumberType();
                if (type == JsonParser.NumberType.INT || type == JsonParser.NumberType.LONG) {
                    yield parser.getLongValue();
                }
                yield parser.getDoubleValue();
            }
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NULL -> null;
            default -> throw new JsonParseException(parser, "expected a value");
        };
    }

    private static void write(@Nullable Object value, JsonGenerator out) throws IOException {
        if (value instanceof Json object) {
            out.writeStartObject();
            for (Map.Entry<String, Object> field : object.fields.entrySet()) {
                out.writeFieldName(field.getKey());
                write(field.getValue(), out);
            }
            out.writeEndObject();
        } else if (value instanceof List<?> elements) {
            out.writeStartArray();
            for (Object element : elements) {
                write(element, out);
            }
            out.writeEndArray();
        } else {
            out.writeObject(value);
        }
    }
}

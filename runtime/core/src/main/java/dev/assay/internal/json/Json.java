package dev.assay.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.assay.api.EnvironmentException;
import dev.assay.api.Members;
import dev.assay.internal.rows.BadInputException;
import dev.assay.internal.rows.Utf8;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads and writes trees of maps, lists, strings, numbers, booleans and nulls. It needs Jackson 2.15, which Spark 3.5 brings. */
public final class Json {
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

    private Json() {}

    /**
     * Reads a whole document that must be one object.
     *
     * @throws BadInputException if it is not, naming the document by {@code name}
     */
    public static Map<String, @Nullable Object> readObject(byte[] bytes, String name) {
        int invalid = Utf8.firstInvalid(bytes, 0, bytes.length);
        if (invalid >= 0) {
            throw new BadInputException(name + " is not valid UTF-8, at byte " + (invalid + 1) + ". Save it as UTF-8.");
        }
        try (JsonParser parser = FACTORY.createParser(bytes)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new BadInputException(name + " must be a JSON object: {...}.");
            }
            Map<String, @Nullable Object> object = readObject(parser);
            if (parser.nextToken() != null) {
                throw new JsonParseException(parser, "more follows the object");
            }
            return object;
        } catch (JsonProcessingException e) {
            String line =
                    e.getLocation() == null ? "" : ", line " + e.getLocation().getLineNr();
            throw new BadInputException(name + line + ": " + describe(e) + ".");
        } catch (IOException e) {
            throw new BadInputException(name + " is not valid JSON. Save it as UTF-8.");
        }
    }

    /** Gives typed access to an object that Assay itself wrote, such as a shard's statistics. */
    public static Members members(@Nullable Object tree) {
        return new Members(
                tree, problem -> new EnvironmentException("a stored result is damaged: " + problem + ". Run again."));
    }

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

    public static byte[] toBytes(Object tree) {
        return toBytes(tree, false);
    }

    public static String toPrettyString(Object tree) {
        return new String(toBytes(tree, true), UTF_8);
    }

    /** Writes a tree. A number that is not finite becomes null. */
    public static void write(@Nullable Object value, JsonGenerator out) throws IOException {
        if (value instanceof Map<?, ?> object) {
            out.writeStartObject();
            for (Map.Entry<?, ?> member : object.entrySet()) {
                out.writeFieldName(String.valueOf(member.getKey()));
                write(member.getValue(), out);
            }
            out.writeEndObject();
        } else if (value instanceof Collection<?> array) {
            out.writeStartArray();
            for (Object item : array) {
                write(item, out);
            }
            out.writeEndArray();
        } else if (value instanceof Double || value instanceof Float) {
            writeNumber(((Number) value).doubleValue(), out);
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            out.writeNumber(number.toString());
        } else if (value instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else if (value == null) {
            out.writeNull();
        } else {
            out.writeString(value.toString());
        }
    }

    public static void writeNumber(double value, JsonGenerator out) throws IOException {
        if (!Double.isFinite(value)) {
            out.writeNull();
        } else if (value == (long) value && Math.abs(value) < 1e15) {
            out.writeNumber((long) value);
        } else {
            out.writeNumber(value);
        }
    }

    private static byte[] toBytes(Object tree, boolean pretty) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = FACTORY.createGenerator(bytes)) {
            if (pretty) {
                out.setPrettyPrinter(new Indented());
            }
            write(tree, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static @Nullable Numeral numeral(String text) {
        return text.equals("NaN") ? null : new Numeral(text.replace("INF", "Infinity"));
    }

    private static Map<String, @Nullable Object> readObject(JsonParser parser) throws IOException {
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

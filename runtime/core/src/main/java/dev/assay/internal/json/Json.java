package dev.assay.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.assay.InputException;
import dev.assay.api.EnvironmentException;
import dev.assay.api.Members;
import dev.assay.api.Utf8;
import dev.assay.spi.format.support.JsonValues;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads whole documents and writes them, as trees of maps, lists, strings, numbers, booleans and nulls. */
public final class Json {
    private Json() {}

    /**
     * Reads a whole document that must be one object.
     *
     * @throws InputException if it is not, naming the document by {@code name}
     */
    public static Map<String, @Nullable Object> readObject(byte[] bytes, String name) {
        int invalid = Utf8.firstInvalid(bytes, 0, bytes.length);
        if (invalid >= 0) {
            throw new InputException(name + " is not valid UTF-8, at byte " + (invalid + 1) + ". Save it as UTF-8.");
        }
        try (JsonParser parser = JsonValues.FACTORY.createParser(bytes)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new InputException(name + " must be a JSON object: {...}.");
            }
            Map<String, @Nullable Object> object = JsonValues.readObject(parser);
            if (parser.nextToken() != null) {
                throw new JsonParseException(parser, "more follows the object");
            }
            return object;
        } catch (JsonProcessingException e) {
            String line =
                    e.getLocation() == null ? "" : ", line " + e.getLocation().getLineNr();
            throw new InputException(name + line + ": " + JsonValues.describe(e) + ".");
        } catch (IOException e) {
            throw new InputException(name + " is not valid JSON. Save it as UTF-8.");
        }
    }

    /** Gives typed access to an object that Assay itself wrote, such as a shard's statistics. */
    public static Members members(@Nullable Object tree) {
        return new Members(
                tree, problem -> new EnvironmentException("a stored result is damaged: " + problem + ". Run again."));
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
        try (JsonGenerator out = JsonValues.FACTORY.createGenerator(bytes)) {
            if (pretty) {
                out.setPrettyPrinter(new Indented());
            }
            write(tree, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}

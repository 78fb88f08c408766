package dev.assay.metrics.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads strict JSON from a text, as one of {@link Trees}. It never takes a piece of a value that is broken. */
final class JsonText {
    static final String FENCE = "```";

    private static final int DEEPEST = 100;

    /** A language's name is followed by a space or a bracket. In {@code ```true```} the word is the value. */
    private static final Pattern OPENING = Pattern.compile("`{3,}+(?:(?i:json[5c]?|js|javascript)(?=[\\s{\\[]))?");

    /** Models make up names without end, so a table of the names seen would only grow. */
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build();

    private JsonText() {}

    /** Reads the whole text, or else its only code block. */
    static Object read(String text) throws InvalidJson {
        String whole = text.strip();
        // In a value that was cut short, a fence is part of some string.
        if (whole.startsWith("{") || whole.startsWith("[{") || whole.startsWith("[\"") || !whole.contains(FENCE)) {
            return parse(whole);
        }
        try {
            // Only a value with a string in it can hold a fence. Any other try would cost Jackson an exception.
            if (whole.startsWith("[") || whole.startsWith("\"")) {
                return parse(whole);
            }
        } catch (InvalidJson notBare) {
            // Then it is prose round a code block.
        }
        return parse(codeBlock(whole));
    }

    /** Reads a text that is one JSON value and nothing else. */
    static Object parse(String text) throws InvalidJson {
        try (JsonParser parser = FACTORY.createParser(text)) {
            Object tree = value(parser, parser.nextToken(), 1);
            if (parser.nextToken() != null) {
                throw new InvalidJson("more follows the first value");
            }
            return tree;
        } catch (JsonEOFException e) {
            throw new InvalidJson("it is cut short");
        } catch (JsonProcessingException e) {
            throw new InvalidJson(
                    e.getLocation() == null
                            ? "a name or a number is too long"
                            : "it goes wrong near character " + e.getLocation().getCharOffset());
        } catch (IOException | NumberFormatException | ArithmeticException e) {
            throw new InvalidJson("a number is out of range");
        }
    }

    /** With two blocks, this holds the fences between them, and so is no JSON. */
    private static String codeBlock(String text) {
        Matcher opening = OPENING.matcher(text);
        int start = opening.find() ? opening.end() : 0;
        int end = text.lastIndexOf(FENCE);
        while (end > start && text.charAt(end - 1) == '`') {
            end--;
        }
        return end < start ? text.substring(start) : text.substring(start, end);
    }

    private static Object value(JsonParser parser, @Nullable JsonToken token, int depth)
            throws IOException, InvalidJson {
        if (token == null) {
            throw new InvalidJson("it is blank");
        }
        if (token.isStructStart() && depth > DEEPEST) {
            throw new InvalidJson("it is nested deeper than the limit of " + DEEPEST);
        }
        return switch (token) {
            case START_OBJECT -> members(parser, depth);
            case START_ARRAY -> items(parser, depth);
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
                parser.getDecimalValue().stripTrailingZeros();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NULL -> Trees.Constant.NULL;
            default -> parser.getText();
        };
    }

    private static Map<String, Object> members(JsonParser parser, int depth) throws IOException, InvalidJson {
        Map<String, Object> members = new LinkedHashMap<>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            // Parsers differ on which of the two they keep, so such a text has no one meaning.
            if (members.put(name, value(parser, parser.nextToken(), depth + 1)) != null) {
                throw new InvalidJson("an object has the same name twice");
            }
        }
        return members;
    }

    private static List<Object> items(JsonParser parser, int depth) throws IOException, InvalidJson {
        List<Object> items = new ArrayList<>();
        for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            items.add(value(parser, token, depth + 1));
        }
        return items;
    }
}

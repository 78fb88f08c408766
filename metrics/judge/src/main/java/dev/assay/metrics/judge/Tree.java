package dev.assay.metrics.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON value from outside, in which any part may be missing or of another type. */
record Tree(@Nullable Object value) {
    /** Returns a tree with no value unless the text is exactly one JSON value, with no name twice in an object. */
    static Tree parse(String text) {
        try (JsonParser parser = JSON.std.getStreamingFactory().createParser(text)) {
            parser.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
            Object value = JSON.std.anyFrom(parser);
            return new Tree(parser.nextToken() == null ? value : null);
        } catch (IOException malformed) {
            return new Tree(null);
        }
    }

    static String write(Object value) {
        try {
            return JSON.std.asString(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String sha256(Object value) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256")
                            .digest(write(value).getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    Tree get(String name) {
        return new Tree(map().get(name));
    }

    Tree first() {
        return new Tree(list().isEmpty() ? null : list().get(0));
    }

    Map<?, ?> map() {
        return value instanceof Map<?, ?> map ? map : Map.of();
    }

    List<?> list() {
        return value instanceof List<?> list ? list : List.of();
    }

    String text() {
        return value instanceof String text ? text : "";
    }

    /** Returns NaN for anything but a number. */
    double number() {
        return value instanceof Number number ? number.doubleValue() : Double.NaN;
    }
}

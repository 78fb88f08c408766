package dev.assay;

import dev.assay.api.AssayException;
import dev.assay.api.UsageException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * JSON as Assay reads and writes it, for a program that passes requests and reports inside messages of its own. A tree is
 * made of maps, lists, strings, numbers, booleans and nulls. A number keeps its digits, and one that is not finite is null.
 */
public final class Json {
    private Json() {}

    /**
     * Reads one object from UTF-8.
     *
     * @param name what an error calls the document
     * @throws InputException if it is not one object, or has a key twice
     */
    public static Map<String, @Nullable Object> read(byte[] bytes, String name) {
        try {
            return dev.assay.internal.json.Json.readObject(bytes, name);
        } catch (InputException e) {
            throw new Wording(Terms.JSON, null).translate(e);
        }
    }

    /** Writes a tree as UTF-8, on one line. */
    public static byte[] write(Object tree) {
        return dev.assay.internal.json.Json.toBytes(tree);
    }

    /** Writes a tree for people to read. */
    public static String writeIndented(Object tree) {
        return dev.assay.internal.json.Json.toPrettyString(tree);
    }

    /** Returns the object that stands for a failure, with a {@code code}, a {@code message} and any {@code row}. */
    public static Map<String, Object> error(AssayException failure) {
        OptionalLong row = failure instanceof InputException input ? input.row() : OptionalLong.empty();
        String code = failure instanceof InputException
                ? "bad-input"
                : failure instanceof UsageException ? "bad-request" : "failed";
        Map<String, Object> error = new LinkedHashMap<>();
        error.put("code", row.isPresent() ? "bad-row" : code);
        error.put("message", String.valueOf(failure.getMessage()));
        row.ifPresent(number -> error.put("row", number));
        return error;
    }
}

package dev.assay.lambda;

import dev.assay.Json;
import dev.assay.Request;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to score, how, and where the results go.
 *
 * @param output the folder of {@code report.json}
 * @param members the request
 */
record Order(Upload upload, long size, Location output, Map<String, @Nullable Object> members) {
    static Order load(Map<String, @Nullable Object> tree) {
        Members stored = new Members(tree);
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        if (tree.get("request") instanceof Map<?, ?> request) {
            request.forEach((name, value) -> members.put(String.valueOf(name), value));
        }
        return new Order(
                Upload.load(stored.object("source")),
                stored.count("size"),
                Location.parse(stored.text("output"), "output"),
                members);
    }

    Map<String, Object> store() {
        Map<String, Object> tree = new LinkedHashMap<>();
        tree.put("source", upload.toTree());
        tree.put("size", size);
        tree.put("output", output.toString());
        tree.put("request", members);
        return tree;
    }

    /** Returns a name that a duplicate event shares, and no other version or request does. */
    String id() {
        return digest(store());
    }

    static String digest(Object tree) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(Json.write(tree)), 0, 12);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every Java has SHA-256", e);
        }
    }

    Order withMembers(Map<String, @Nullable Object> request) {
        return new Order(upload, size, output, request);
    }

    /** An upload's rows go to a file of their own, and never into its report. */
    Request.Builder request(Deadline deadline) {
        return Request.fromMap(members).toBuilder().html(true).perRow(false).checkpoint(deadline::check);
    }

    Location report() {
        return output.resolve("report.json");
    }

    Location rows() {
        return output.resolve(id() + "/rows.jsonl");
    }

    Location page() {
        return output.resolve(id() + "/report.html");
    }

    /** Returns what a log line says of the upload. */
    Map<String, String> facts() {
        return Map.of("upload", upload.location().toString(), "version", String.valueOf(upload.version()));
    }
}

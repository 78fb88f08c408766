package dev.assay.lambda;

import dev.assay.Request;
import dev.assay.api.Members;
import dev.assay.wire.Wire;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to score, how, and where the results go.
 *
 * @param output the folder of {@code report.json}
 * @param members the request
 * @param rules the {@code assay.json} that the request came from, if any
 */
record Order(
        Corpus input,
        Location output,
        Map<String, @Nullable Object> members,
        @Nullable Upload rules,
        Companions companions) {
    /** The members of a request that the function reads itself, beside {@code input} and {@code output}. */
    static final List<String> OWN_MEMBERS =
            Stream.concat(Companions.MEMBERS.stream(), Stream.of(Rules.DATASET)).toList();

    /** Starts an order whose request is not yet known. */
    Order(Corpus input, Location output) {
        this(input, output, Map.of(), null, Companions.NONE);
    }

    static Order load(Map<String, @Nullable Object> tree) {
        Members stored = Wire.members(tree);
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        stored.object("request").values().forEach((name, value) -> members.put(String.valueOf(name), value));
        return new Order(
                Corpus.load(stored),
                Location.parse(stored.text("output"), "output"),
                members,
                stored.has("rules") ? Upload.load(stored.object("rules")) : null,
                Companions.load(stored));
    }

    Map<String, Object> store() {
        Map<String, Object> tree = input.store();
        tree.putAll(companions.store());
        tree.put("output", output.toString());
        tree.put("request", members);
        if (rules != null) {
            tree.put("rules", rules.toTree());
        }
        return tree;
    }

    Upload upload() {
        return input.whole();
    }

    /** Returns a report's {@code source}: the version of everything that is read. */
    Map<String, @Nullable Object> source() {
        Map<String, @Nullable Object> source = input.pin();
        if (rules != null) {
            source.put("request", rules.toTree());
        }
        source.putAll(companions.pins());
        return source;
    }

    /** Returns a name that a duplicate event shares, and no other version or request does. */
    String id() {
        return Digest.of(List.of(upload().toTree(), output.toString(), members, companions.pins()));
    }

    Order withRequest(Map<String, @Nullable Object> request, @Nullable Upload from) {
        return new Order(input, output, request, from, companions);
    }

    Order with(Companions found) {
        return new Order(input, output, members, rules, found);
    }

    Request request() {
        return Request.fromMap(members, OWN_MEMBERS.toArray(String[]::new));
    }

    /** An upload's rows go to a file of their own, and never into its report. */
    Request.Builder request(Deadline deadline) {
        return request().toBuilder().html(true).perRow(false).checkpoint(deadline::check);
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

    /** Returns where the files of folders are listed with their versions. */
    Location inventory() {
        return output.resolve(id() + "/inputs.json");
    }

    /** Returns what a log line says of the upload. */
    Map<String, String> facts() {
        return Map.of("upload", upload().location().toString(), "version", String.valueOf(upload().version()));
    }
}

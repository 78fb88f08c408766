package dev.assay.internal.tally;

import dev.assay.api.Members;
import dev.assay.internal.fields.MatchedRow;
import dev.assay.internal.json.Json;
import dev.assay.spi.format.RawRow;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A row that stands out.
 *
 * @param merit its score, or its gain over the baseline, signed so that more is better
 * @param versions the row itself, or the baseline's version and then the system's
 */
public record Example(long row, String id, List<String> groups, double merit, List<Version> versions) {
    /** Rows past this many characters are named, but not kept. */
    private static final int LARGEST_KEPT = 200_000;

    private static final int DEEPEST_KEPT = 32;
    private static final int LONGEST_ID = 200;

    /**
     * One system's version of the row.
     *
     * @param raw null if the row was too large to keep
     * @param keptReasoning whether a release before 0.3.0 stored it, and so scored any reasoning with the answer
     */
    public record Version(double score, @Nullable RawRow raw, Map<String, String> texts, boolean keptReasoning) {
        public static Version of(double score, RawRow raw, Map<String, String> texts) {
            long size = size(texts, 0) + size(raw);
            for (RawRow reference : raw instanceof MatchedRow matched ? matched.references() : List.<RawRow>of()) {
                size += size(reference);
            }
            return size <= LARGEST_KEPT
                    ? new Version(score, raw, texts, false)
                    : new Version(score, null, Map.of(), false);
        }

        private Map<String, Object> store() {
            Map<String, Object> stored =
                    new TreeMap<>(Map.of("score", Double.toString(score), "kept_reasoning", keptReasoning));
            if (raw != null) {
                stored.putAll(storeRow(raw));
            }
            if (raw instanceof MatchedRow matched && !matched.references().isEmpty()) {
                stored.put(
                        "references",
                        matched.references().stream().map(Example::storeRow).toList());
                stored.put("answered", matched.missingFrom() == null);
            }
            if (!texts.isEmpty()) {
                stored.put("texts", texts);
            }
            return stored;
        }

        private static Version load(Members stored) {
            RawRow raw = stored.has("names") ? loadRow(stored) : null;
            if (raw != null && stored.has("references")) {
                List<RawRow> references = stored.objects("references").stream()
                        .map(Example::loadRow)
                        .toList();
                raw = new MatchedRow(raw, null, references, stored.isTrue("answered") ? null : "");
            }
            Members storedTexts = stored.has("texts") ? stored.object("texts") : Json.members(Map.of());
            Map<String, String> texts = new TreeMap<>();
            storedTexts.names().forEach(name -> texts.put(name, storedTexts.text(name)));
            return new Version(
                    Double.parseDouble(stored.text("score")),
                    raw,
                    texts,
                    !stored.has("kept_reasoning") || stored.isTrue("kept_reasoning"));
        }
    }

    public static String idText(@Nullable Object id) {
        String text = id == null ? "" : id.toString();
        return text.substring(0, Math.min(text.length(), LONGEST_ID));
    }

    Example shifted(long shift) {
        return new Example(row + shift, id, groups, merit, versions);
    }

    Map<String, Object> store() {
        return new TreeMap<>(Map.of(
                "row",
                row,
                "id",
                id,
                "groups",
                groups,
                "merit",
                Double.toString(merit),
                "versions",
                versions.stream().map(Version::store).toList()));
    }

    static Example load(Members stored) {
        return new Example(
                stored.count("row"),
                stored.text("id"),
                stored.has("groups") ? stored.texts("groups") : List.of(),
                Double.parseDouble(stored.text("merit")),
                stored.objects("versions").stream().map(Version::load).toList());
    }

    private static Map<String, Object> storeRow(RawRow row) {
        List<@Nullable Object> values =
                IntStream.range(0, row.names().size()).mapToObj(row::value).toList();
        return new TreeMap<>(Map.of("names", row.names(), "values", values));
    }

    private static RawRow loadRow(Members stored) {
        return new RawRow(stored.texts("names"), stored.list("values").toArray());
    }

    private static long size(RawRow row) {
        long size = 0;
        for (int column = 0; column < row.names().size(); column++) {
            size += row.names().get(column).length() + size(row.value(column), 0);
        }
        return size;
    }

    private static long size(@Nullable Object value, int depth) {
        Collection<?> items =
                value instanceof Map<?, ?> map ? map.values() : value instanceof Collection<?> list ? list : null;
        if (items == null) {
            return 8L + (value instanceof Number ? 0 : String.valueOf(value).length());
        }
        long size = depth < DEEPEST_KEPT ? 8 : LARGEST_KEPT + 1;
        for (Iterator<?> each = items.iterator(); each.hasNext() && size <= LARGEST_KEPT; ) {
            size += size(each.next(), depth + 1);
        }
        return size;
    }
}

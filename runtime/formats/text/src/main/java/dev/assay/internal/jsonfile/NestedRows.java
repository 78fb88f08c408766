package dev.assay.internal.jsonfile;

import dev.assay.spi.format.support.Records;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows in arrays inside other rows. Each also gets the other values of those around it, such as a title. */
final class NestedRows implements Records {
    /** Where a data set keeps its rows, and a key by which the first array's items show that it is this one. */
    private record Layout(List<String> path, String key) {}

    private static final List<Layout> LAYOUTS = List.of(
            new Layout(List.of("data", "paragraphs", "qas"), "paragraphs"), // SQuAD
            new Layout(List.of("annotations"), "caption")); // COCO

    private final Records outer;
    private final List<String> path;
    private final ArrayDeque<Entry> waiting = new ArrayDeque<>();

    /** {@code path} has the keys of the arrays within each of the outer rows. */
    NestedRows(Records outer, List<String> path) {
        this.outer = outer;
        this.path = path;
    }

    /** Returns the keys of the arrays that lead to the rows, or null if the file has no such layout. */
    static @Nullable List<String> pathIn(Outline top) {
        for (Layout layout : LAYOUTS) {
            int index = top.keys().indexOf(layout.path().get(0));
            Outline array = index < 0 ? null : top.parts().get(index);
            if (array != null
                    && array.isArray()
                    && array.holdsObjects()
                    && array.parts().get(0).keys().contains(layout.key())) {
                return layout.path();
            }
        }
        return null;
    }

    @Override
    public @Nullable Entry next() throws IOException {
        while (waiting.isEmpty()) {
            Entry row = outer.next();
            if (row == null || row.fault() != null || path.isEmpty()) {
                return row;
            }
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            for (int i = 0; i < row.names().size(); i++) {
                members.put(row.names().get(i), row.values().get(i));
            }
            add(members, 0, Map.of(), row);
        }
        return waiting.remove();
    }

    private void add(@Nullable Object item, int depth, Map<String, @Nullable Object> around, Entry source) {
        if (!(item instanceof Map<?, ?> members)
                || (depth < path.size() && !(members.get(path.get(depth)) instanceof List))) {
            waiting.add(
                    Entry.bad(source.number(), "its rows are not under " + String.join("[].", path) + "[]. Mend it."));
            return;
        }
        Map<String, @Nullable Object> row = new LinkedHashMap<>(around);
        members.forEach((key, value) -> row.put(String.valueOf(key), value));
        if (depth == path.size()) {
            // The inner rows share the outer row's text, so each counts a part of its bytes towards a chunk.
            waiting.add(new Entry(
                    List.copyOf(row.keySet()),
                    new ArrayList<>(row.values()),
                    source.number(),
                    source.bytes() / 16,
                    null));
        } else if (row.remove(path.get(depth)) instanceof List<?> items) {
            for (Object inner : items) {
                add(inner, depth + 1, row, source);
            }
        }
    }

    @Override
    public String place(long number) {
        return outer.place(number);
    }

    @Override
    public long position() {
        return outer.position();
    }

    @Override
    public long size() {
        return outer.size();
    }

    @Override
    public void close() throws IOException {
        outer.close();
    }
}

package dev.assay.metrics.json;

import dev.assay.api.Cancellation;
import dev.assay.api.Explanation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value that holds no other, with its place in a tree. An empty object or array is a leaf too. */
record Leaf(Path path, Object value) {
    private static final int MOST_SHOWN = 50;
    private static final int LONGEST_SHOWN = 200;
    private static final int ANY_INDEX = -1;

    /** Links to its parent, so that a long name is not copied for each leaf below it. A step is a name or an index. */
    record Path(@Nullable Path parent, Object step) {
        @Override
        public String toString() {
            if (parent == null) {
                return step.toString();
            }
            if (step instanceof String name) {
                return parent + (name.matches("[\\p{L}_][\\p{L}\\d_]*") ? "." + name : "[" + Trees.show(name) + "]");
            }
            return parent + "[" + (step.equals(ANY_INDEX) ? "*" : step) + "]";
        }
    }

    /** Returns a tree's leaves. Unless {@code ordered}, all the items of an array have the same path. */
    static List<Leaf> allOf(String root, Object tree, boolean ordered) {
        List<Leaf> leaves = new ArrayList<>();
        collect(new Path(null, root), tree, ordered, leaves);
        return leaves;
    }

    static int count(Object tree) {
        int leaves = 0;
        Collection<?> children =
                tree instanceof Map<?, ?> map ? map.values() : tree instanceof List<?> list ? list : List.of();
        for (Object child : children) {
            leaves += count(child);
        }
        return Math.max(1, leaves);
    }

    /** Counts the leaves that two trees share if order counts. Walking them side by side needs no paths. */
    static int countShared(Object one, @Nullable Object other) {
        int shared = 0;
        if (one instanceof Map<?, ?> map && !map.isEmpty() && other instanceof Map<?, ?> others) {
            for (Map.Entry<?, ?> member : map.entrySet()) {
                shared += countShared(member.getValue(), others.get(member.getKey()));
            }
        } else if (one instanceof List<?> list && !list.isEmpty() && other instanceof List<?> others) {
            for (int i = 0; i < Math.min(list.size(), others.size()); i++) {
                shared += countShared(list.get(i), others.get(i));
            }
        } else if (one.equals(other)) {
            shared = 1;
        }
        return shared;
    }

    /** Shows each path at which two sides differ, with what each has there. */
    static void showDifferences(List<Leaf> predicted, List<Leaf> expected, Explanation out) {
        Map<Path, List<List<String>>> byPath = new LinkedHashMap<>();
        List<List<Leaf>> sides = List.of(Trees.without(predicted, expected), Trees.without(expected, predicted));
        for (int side = 0; side < sides.size(); side++) {
            for (Leaf leaf : sides.get(side)) {
                byPath.computeIfAbsent(leaf.path, path -> List.of(new ArrayList<>(), new ArrayList<>()))
                        .get(side)
                        .add(Trees.show(leaf.value));
            }
        }
        List<List<Object>> rows = byPath.entrySet().stream()
                .limit(MOST_SHOWN)
                .map(each -> List.<Object>of(
                        abridge(each.getKey().toString()),
                        cell(each.getValue().get(0)),
                        cell(each.getValue().get(1))))
                .toList();
        if (!rows.isEmpty()) {
            out.table("Paths that differ", List.of("path", "prediction", "reference"), rows);
        }
        if (byPath.size() > rows.size()) {
            out.note((byPath.size() - rows.size()) + " more paths differ.");
        }
    }

    static String abridge(String text) {
        return text.codePointCount(0, text.length()) <= LONGEST_SHOWN
                ? text
                : text.substring(0, text.offsetByCodePoints(0, LONGEST_SHOWN)) + " ...";
    }

    private static String cell(List<String> values) {
        return values.isEmpty() ? "(missing)" : abridge(String.join(", ", values));
    }

    private static void collect(Path path, Object tree, boolean ordered, List<Leaf> leaves) {
        if (tree instanceof Map<?, ?> map && !map.isEmpty()) {
            map.forEach((name, member) -> collect(new Path(path, name), member, ordered, leaves));
        } else if (tree instanceof List<?> list && !list.isEmpty()) {
            Cancellation.check();
            for (int i = 0; i < list.size(); i++) {
                collect(new Path(path, ordered ? i : ANY_INDEX), list.get(i), ordered, leaves);
            }
        } else {
            leaves.add(new Leaf(path, tree));
        }
    }
}

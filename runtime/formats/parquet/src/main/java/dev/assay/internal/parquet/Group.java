package dev.assay.internal.parquet;

import dev.assay.spi.format.RawRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.jspecify.annotations.Nullable;

/** Gathers the values of a row, a struct, a list or a map, and hands them to its parent. */
final class Group extends GroupConverter {
    private final Node node;
    private final RowSize size;
    private final Consumer<List<@Nullable Object>> parent;
    private final List<Converter> children = new ArrayList<>();
    private final List<List<@Nullable Object>> repeats = new ArrayList<>();
    private List<@Nullable Object> values = List.of();

    /** {@code parent} gets one value for each child, which for a repeated child is a list. A row's own texts stay bytes. */
    Group(Node node, boolean isRow, RowSize size, Consumer<List<@Nullable Object>> parent) {
        this.node = node;
        this.size = size;
        this.parent = parent;
        for (Node child : node.children()) {
            int index = children.size();
            Consumer<@Nullable Object> slot =
                    child.isRepeated() ? value -> repeats.get(index).add(value) : value -> values.set(index, value);
            Function<List<@Nullable Object>, @Nullable Object> shape = shape(node, child);
            repeats.add(List.of());
            children.add(
                    child.children().isEmpty()
                            ? new Leaf(
                                    child.element(),
                                    size,
                                    isRow && !child.isRepeated() ? slot : value -> slot.accept(RawRow.decoded(value)))
                            : new Group(child, /* isRow= */ false, size, parts -> slot.accept(shape.apply(parts))));
        }
    }

    @Override
    public Converter getConverter(int index) {
        return children.get(index);
    }

    @Override
    public void start() {
        size.add(0);
        values = Arrays.asList(new Object[children.size()]);
        for (int i = 0; i < children.size(); i++) {
            if (node.children().get(i).isRepeated()) {
                repeats.set(i, new ArrayList<>());
                values.set(i, repeats.get(i));
            }
        }
    }

    @Override
    public void end() {
        parent.accept(values);
    }

    private static Function<List<@Nullable Object>, @Nullable Object> shape(Node parent, Node group) {
        if (parent.isMap()) {
            return pair -> pair;
        }
        if (group.isList() || (parent.isList() && parent.wrapsItems())) {
            return parts -> parts.get(0);
        }
        return group.isMap() ? parts -> map(parts.get(0)) : parts -> struct(group, parts);
    }

    private static Map<String, @Nullable Object> map(@Nullable Object pairs) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (Object item : pairs instanceof List<?> list ? list : List.of()) {
            List<?> pair = (List<?>) item;
            map.put(String.valueOf(pair.get(0)), pair.get(1));
        }
        return map;
    }

    /** A column of dicts becomes a struct with all of their keys, and a null for each that a row lacked. */
    private static Map<String, Object> struct(Node group, List<@Nullable Object> parts) {
        Map<String, Object> struct = new LinkedHashMap<>();
        for (int i = 0; i < parts.size(); i++) {
            Object part = parts.get(i);
            if (part != null) {
                struct.put(group.children().get(i).name(), part);
            }
        }
        return struct;
    }
}

package dev.assay.internal.rows;

import java.util.AbstractList;
import java.util.List;

/** The names of a table's columns. A cell has no type as JSON's values do, so its text may spell a list or a number. */
public final class Header extends AbstractList<String> {
    private final List<String> names;

    public Header(List<String> names) {
        this.names = List.copyOf(names);
    }

    @Override
    public String get(int index) {
        return names.get(index);
    }

    @Override
    public int size() {
        return names.size();
    }
}

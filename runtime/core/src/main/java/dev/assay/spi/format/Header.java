package dev.assay.spi.format;

import java.util.AbstractList;
import java.util.List;

/** The names of a table's columns. A cell has no type as JSON's values do, so its text may spell a list or a number. */
public final class Header extends AbstractList<String> {
    private final List<String> names;

    public Header(List<String> names) {
        this.names = List.copyOf(names);
    }

    /** Returns a name without its letter case, spaces and punctuation: "Ground Truth" is ground_truth. */
    public static String key(String name) {
        StringBuilder key = new StringBuilder(name.length());
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (Character.isLetterOrDigit(c)
                    || (c > 0xFF && Character.getType(c) != Character.FORMAT && !Character.isSpaceChar(c))) {
                key.append(Character.toLowerCase(c));
            }
        }
        return key.isEmpty() ? name : key.toString();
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

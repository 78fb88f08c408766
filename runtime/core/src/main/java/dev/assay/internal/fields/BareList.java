package dev.assay.internal.fields;

import dev.assay.api.BadRowException;
import dev.assay.spi.format.support.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a list as DuckDB writes it into a cell, with quotes only where an item needs them: {@code [a, 'b, c', NULL]}. */
final class BareList {
    /** A quoted item; or a bare one, which holds nothing that DuckDB would quote and starts with no curled quote. */
    private static final Pattern ITEM = Pattern.compile(
            "(?:'((?:[^'\\\\]++|\\\\.)*+)'|(?![\u2018\u201C])([^,'\"\\[\\]{}]++))(, |]\\z)", Pattern.DOTALL);

    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)", Pattern.DOTALL);

    private BareList() {}

    /** Returns the items, or null if the whole text is no such list. */
    static @Nullable List<@Nullable String> parse(String text) {
        if (!text.startsWith("[") || !text.endsWith("]")) {
            return null;
        }
        List<@Nullable String> items = new ArrayList<>();
        Matcher item = ITEM.matcher(text);
        for (int start = 1; start < text.length(); start = item.end()) {
            if (!item.region(start, text.length()).lookingAt()) {
                return null;
            }
            if (items.size() == Limits.ROW_VALUES) {
                throw new BadRowException(Limits.TOO_MANY_VALUES);
            }
            String bare = item.group(2);
            items.add(
                    bare == null ? ESCAPE.matcher(item.group(1)).replaceAll("$1") : bare.equals("NULL") ? null : bare);
        }
        return items;
    }
}

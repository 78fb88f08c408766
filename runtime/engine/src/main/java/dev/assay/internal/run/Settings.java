package dev.assay.internal.run;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How rows are read and summed, whichever runtime was asked.
 *
 * @param by the field to group by, if any
 * @param ci whether to give bootstrap intervals
 * @param page whether to keep what the HTML page needs
 * @param columns for a field, the column that the user named
 */
public record Settings(
        @Nullable String by, boolean skipBadRows, boolean ci, boolean page, Map<String, String> columns) {
    public static final Settings DEFAULT = new Settings(null, false, false, false, Map.of());

    public Settings withBy(String field) {
        return new Settings(field, skipBadRows, ci, page, columns);
    }

    public Settings skippingBadRows() {
        return new Settings(by, true, ci, page, columns);
    }

    public Settings withIntervals() {
        return new Settings(by, skipBadRows, true, page, columns);
    }

    public Settings withColumn(String field, String column) {
        Map<String, String> more = new HashMap<>(columns);
        more.put(field, column);
        return new Settings(by, skipBadRows, ci, page, more);
    }

    public Settings withPage() {
        return new Settings(by, skipBadRows, ci, true, columns);
    }
}

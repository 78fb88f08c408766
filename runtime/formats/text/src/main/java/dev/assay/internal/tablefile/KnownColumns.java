package dev.assay.internal.tablefile;

import dev.assay.internal.fields.ColumnNames;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/** Whether a column has a usual name, or one that the user gave. By this a header is told from a title. */
record KnownColumns(Collection<String> columns) implements Predicate<String> {
    @Override
    public boolean test(String column) {
        return ColumnNames.isKnown(column) || names(column);
    }

    private boolean names(String column) {
        String key = ColumnNames.key(column);
        for (String chosen : columns) {
            List<String> names = new ArrayList<>(List.of(chosen));
            for (String path : chosen.startsWith("[") ? chosen.substring(1).split(",", -1) : new String[] {chosen}) {
                names.add(path.replace('[', '.').split("\\.", 2)[0]);
            }
            for (String name : names) {
                if (!key.isEmpty() && ColumnNames.key(name).equals(key)) {
                    return true;
                }
            }
        }
        return false;
    }
}

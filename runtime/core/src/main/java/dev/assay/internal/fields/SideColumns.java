package dev.assay.internal.fields;

import dev.assay.spi.format.Header;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.WantedColumns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The columns that are wanted from one side's files. As a predicate, it holds for a usual name or one that the user gave.
 *
 * @param chosen for a field, the column that the user named
 */
public record SideColumns(Side side, Map<String, String> chosen) implements WantedColumns, Predicate<String> {
    @Override
    public boolean test(String column) {

        return ColumnNames.isKnown(column) || startsChosenPath(column);
    }

    @Override
    public boolean isId(String column) {
        return Ids.isId(column);
    }

    @Override
    public boolean isPrediction(String column) {
        String key = Header.key(column);
        return key.equals(ColumnNames.PREDICTION)
                || key.equals(ColumnNames.ANSWER)
                || ColumnNames.isAlias(ColumnNames.PREDICTION, key)
                || chosen.values().stream().anyMatch(name -> Header.key(name).equals(key));
    }

    @Override
    public @Nullable String textField() {
        return side == Side.BOTH ? null : side.textField();
    }

    @Override
    public boolean areNamed() {
        return !Collections.disjoint(
                side.fields(), ChosenColumns.normalise(chosen).keySet());
    }

    @Override
    public boolean areIn(RawRow row) {
        ColumnFinder columns = new ColumnFinder(chosen, side);
        return side.fields().stream().anyMatch(field -> columns.hasColumn(row, field));
    }

    private boolean startsChosenPath(String column) {
        String key = Header.key(column);
        for (String whole : chosen.values()) {
            List<String> names = new ArrayList<>(List.of(whole));
            for (String path : whole.startsWith("[") ? whole.substring(1).split(",", -1) : new String[] {whole}) {
                names.add(path.replace('[', '.').split("\\.", 2)[0]);
            }
            for (String name : names) {
                if (!key.isEmpty() && Header.key(name).equals(key)) {
                    return true;
                }
            }
        }
        return false;
    }
}

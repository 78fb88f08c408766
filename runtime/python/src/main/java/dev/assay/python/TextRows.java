package dev.assay.python;

import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows that came as plain texts, which neither side has to escape. U+0001 separates one row's references. */
final class TextRows extends AbstractList<Map<String, ?>> {
    private final Column predictions;
    private final @Nullable Column references;

    TextRows(Column predictions, @Nullable Column references) {
        this.predictions = predictions;
        this.references = references;
    }

    @Override
    public int size() {
        return predictions.size();
    }

    @Override
    public Map<String, ?> get(int index) {
        if (references == null) {
            return Map.of("prediction", predictions.text(index));
        }
        String joined = references.text(index);
        return Map.of(
                "prediction",
                predictions.text(index),
                "references",
                joined.indexOf(1) < 0 ? joined : List.of(joined.split("\1", -1)));
    }
}

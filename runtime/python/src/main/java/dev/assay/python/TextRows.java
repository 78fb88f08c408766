package dev.assay.python;

import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows that came as plain texts, which neither side has to escape. U+0001 separates one row's references. */
final class TextRows extends AbstractList<Map<String, ?>> {
    private final Items predictions;
    private final @Nullable Items references;

    TextRows(byte[] predictions, byte @Nullable [] references) {
        this.predictions = new Items(predictions);
        this.references = references == null ? null : new Items(references);
    }

    @Override
    public int size() {
        return predictions.size();
    }

    @Override
    public Map<String, ?> get(int index) {
        if (references == null) {
            return Map.of("prediction", predictions.get(index));
        }
        String joined = references.get(index);
        return Map.of(
                "prediction",
                predictions.get(index),
                "references",
                joined.indexOf(1) < 0 ? joined : List.of(joined.split("\1", -1)));
    }
}

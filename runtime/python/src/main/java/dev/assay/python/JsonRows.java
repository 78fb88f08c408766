package dev.assay.python;

import dev.assay.wire.Wire;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Map;

/** Rows that came as JSON objects. */
final class JsonRows extends AbstractList<Map<String, ?>> {
    private final Column objects;

    JsonRows(Column objects) {
        this.objects = objects;
    }

    @Override
    public int size() {
        return objects.size();
    }

    @Override
    public Map<String, ?> get(int index) {
        return Wire.read(bytes(index), "the row at index " + index);
    }

    byte[] bytes(int index) {
        return objects.get(index, Arrays::copyOfRange);
    }
}

package dev.assay.python;

import dev.assay.wire.Wire;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;

/** Rows that came as JSON objects, in parts. Every part but the last has the same number of rows. */
final class JsonRows extends AbstractList<Map<String, ?>> {
    private final List<Items> parts;
    private final int size;

    JsonRows(List<byte[]> parts) {
        this.parts = parts.stream().map(Items::new).toList();
        this.size = this.parts.stream().mapToInt(Items::size).sum();
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Map<String, ?> get(int index) {
        return Wire.read(bytes(index), "the row at index " + index);
    }

    byte[] bytes(int index) {
        int perPart = parts.get(0).size();
        return parts.get(index / perPart).bytes(index % perPart);
    }
}

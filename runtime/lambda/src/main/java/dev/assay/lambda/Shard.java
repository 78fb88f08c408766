package dev.assay.lambda;

import dev.assay.internal.formats.JsonLinesInput;
import dev.assay.internal.json.Stored;
import dev.assay.internal.rows.RowSource;
import dev.assay.internal.rows.StreamSource;
import java.util.Map;
import java.util.TreeMap;

/** A range of whole lines, with the numbers that its first line and first row have in the whole file. */
record Shard(long start, long end, long firstLine, long firstRow) {
    static Shard load(Stored stored) {
        return new Shard(stored.count("start"), stored.count("end"), stored.count("line"), stored.count("row"));
    }

    Map<String, Object> store() {
        return new TreeMap<>(Map.of("start", start, "end", end, "line", firstLine, "row", firstRow));
    }

    RowSource input(String name, Ranges.Bytes bytes) {
        return new JsonLinesInput(new StreamSource(name, end - start, true, () -> bytes.open(start, end)), firstLine);
    }
}

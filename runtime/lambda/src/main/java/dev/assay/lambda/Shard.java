package dev.assay.lambda;

import dev.assay.Input;
import dev.assay.Source;
import dev.assay.api.Members;
import java.io.InputStream;
import java.util.Map;
import java.util.TreeMap;

/** Where a range's first row is in the whole input and, if it is lines cut from a file, where they are in that file. */
record Shard(long start, long end, long firstLine, long firstRow) {
    static final Shard UNNUMBERED = new Shard(0, 0, 1, 1);

    static Shard load(Members stored) {
        return new Shard(stored.count("start"), stored.count("end"), stored.count("line"), stored.count("row"));
    }

    Map<String, Object> store() {
        return new TreeMap<>(Map.of("start", start, "end", end, "line", firstLine, "row", firstRow));
    }

    Input input(String name, Ranges.Bytes bytes) {
        return Input.of(new Source() {
                    @Override
                    public String name() {
                        return name;
                    }

                    @Override
                    public long size() {
                        return end - start;
                    }

                    @Override
                    public InputStream open(long from, long to) {
                        return bytes.open(start + from, start + to);
                    }
                })
                .startingAt(firstRow, firstLine);
    }
}

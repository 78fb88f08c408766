package dev.assay.internal.jsonfile;

import dev.assay.internal.textfile.TextFile;
import dev.assay.spi.format.WantedColumns;
import dev.assay.spi.format.support.Records;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An object's members as rows, each with its key as its id. */
public final class JsonMembers implements Records {
    private final TextFile file;
    private final JsonCursor cursor;
    private final @Nullable List<String> names;
    private final WantedColumns wanted;
    private long count;

    private JsonMembers(TextFile file, JsonCursor cursor, @Nullable String column, WantedColumns wanted) {
        this.wanted = wanted;
        this.file = file;
        this.cursor = cursor;
        this.names = column == null ? null : List.of("id", column);
    }

    /** {@code column} is the name for a member's value, or null if each value is itself a row. */
    public static Records open(TextFile file, @Nullable String column, WantedColumns wanted) throws IOException {
        return new JsonMembers(file, JsonCursor.at(file, List.of()), column, wanted);
    }

    @Override
    public @Nullable Entry next() throws IOException {
        if (!cursor.nextValue()) {
            if (cursor.next() != null) {
                throw cursor.malformed("more follows the object");
            }
            return null;
        }
        String id = cursor.key();
        long start = cursor.offset();
        Object value = cursor.read();
        long bytes = cursor.offset() - start;
        count++;
        if (names != null) {
            return new Entry(names, Arrays.asList(id, value), count, bytes, null);
        }
        if (!(value instanceof Map<?, ?> members)) {
            return Entry.bad(count, "not a JSON object, as the first member is. Mend it.");
        }
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        members.forEach((key, member) -> row.put(String.valueOf(key), member));
        // Where a row has an id of its own, the key is only pandas' index.
        if (row.keySet().stream().noneMatch(wanted::isId)) {
            row.put("id", id);
        }
        return new Entry(List.copyOf(row.keySet()), new ArrayList<>(row.values()), count, bytes, null);
    }

    @Override
    public String place(long number) {
        return file.name() + ", item " + number;
    }

    @Override
    public long position() {
        return cursor.position();
    }

    @Override
    public long size() {
        return file.size();
    }

    @Override
    public void close() throws IOException {
        cursor.close();
    }
}

package dev.assay.internal.jsonfile;

import dev.assay.internal.textfile.TextFile;
import dev.assay.spi.format.support.Records;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows that follow each other: in an array, as an object's members, or at the top of the file. */
final class JsonRows implements Records {
    private static final int NUMBER_BITS = 32;

    private final TextFile file;
    private final JsonCursor cursor;
    private final boolean wholeFile;
    private final @Nullable List<String> columns;
    private List<String> names = List.of();
    private long count;

    /**
     * The cursor is just before the first row.
     *
     * @param wholeFile whether nothing may follow the rows
     * @param columns the names of the items, if each row is an array
     */
    JsonRows(TextFile file, JsonCursor cursor, boolean wholeFile, @Nullable List<String> columns) {
        this.file = file;
        this.cursor = cursor;
        this.wholeFile = wholeFile;
        this.columns = columns;
    }

    @Override
    public @Nullable Entry next() throws IOException {
        if (!cursor.nextValue()) {
            if (wholeFile && cursor.next() != null) {
                throw cursor.malformed("more follows the array of rows");
            }
            return null;
        }
        // A whole file may be one line, so a place names the item too.
        long number = ++count << NUMBER_BITS | cursor.line();
        long start = cursor.offset();
        Object row = cursor.read();
        long bytes = cursor.offset() - start;
        if (columns != null) {
            return row instanceof List<?> items && items.size() == columns.size()
                    ? new Entry(columns, new ArrayList<>(items), number, bytes, null)
                    : Entry.bad(number, "not an array with one item for each of \"columns\". Mend it.");
        }
        if (!(row instanceof Map<?, ?> members)) {
            return Entry.bad(
                    number, "not a JSON object. Write a row as {\"prediction\": \"...\", \"reference\": \"...\"}.");
        }
        List<String> keys = new ArrayList<>(members.size());
        for (Object key : members.keySet()) {
            keys.add(String.valueOf(key));
        }
        names = keys.equals(names) ? names : keys;
        return new Entry(names, new ArrayList<>(members.values()), number, bytes, null);
    }

    @Override
    public String place(long number) {
        return file.name() + ", line " + (int) number + ", item " + (number >>> NUMBER_BITS);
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

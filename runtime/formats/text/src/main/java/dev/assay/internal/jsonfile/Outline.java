package dev.assay.internal.jsonfile;

import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The shape of a JSON value, without its text.
 *
 * @param size the number of its items or members
 * @param parts the outlines of an array's first item, or of an object's first members
 */
record Outline(String key, JsonToken start, long size, List<Outline> parts) {
    static final int MOST_MEMBERS = 256;

    private static final int DEPTH = 4;
    private static final int MOST_PARTS = 100_000;

    /** Reads the cursor's current value. */
    static Outline of(JsonCursor cursor) throws IOException {
        return of(cursor, 0, new int[] {MOST_PARTS});
    }

    private static Outline of(JsonCursor cursor, int depth, int[] budget) throws IOException {
        String key = cursor.key();
        JsonToken start = cursor.token();
        List<Outline> parts = new ArrayList<>();
        int most = depth == DEPTH ? 0 : start == JsonToken.START_ARRAY ? 1 : MOST_MEMBERS;
        long size = 0;
        for (; start.isStructStart() && cursor.nextValue(); size++) {
            if (size < most && (depth == 0 || size == 0 || budget[0] > 0)) {
                budget[0]--;
                parts.add(of(cursor, depth + 1, budget));
            } else {
                cursor.skip();
            }
        }
        return new Outline(key, start, size, parts);
    }

    boolean isArray() {
        return start == JsonToken.START_ARRAY;
    }

    boolean isObject() {
        return start == JsonToken.START_OBJECT;
    }

    boolean isScalar() {
        return !start.isStructStart();
    }

    boolean holdsObjects() {
        return !parts.isEmpty() && parts.get(0).isObject();
    }

    boolean holdsArrays() {
        return !parts.isEmpty() && parts.get(0).isArray();
    }

    List<String> keys() {
        return parts.stream().map(Outline::key).toList();
    }
}

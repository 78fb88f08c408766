package dev.assay.spi.format.support;

import dev.assay.InputException;

/** The limits on input, which docs/input.md states. */
public final class Limits {
    public static final int ROW_BYTES = 16 << 20;
    public static final int REFERENCES = 1000;
    /** Tokenised, a character takes up to 30 bytes, so a text may not fill a whole row. */
    public static final int TEXT_CHARACTERS = 4_000_000;

    public static final int COLUMNS = 16_384;

    /** Parsed, a value takes up to 100 bytes however short its text, so bytes alone do not bound a row. */
    public static final int ROW_VALUES = 1_000_000;

    public static final String TOO_MANY_VALUES =
            "the row has more values than the limit of 1,000,000. Leave out the fields that are not scored.";

    /** Deflate reaches 1,032 at best, and a file that repeats one short row about 400. */
    static final int EXPANSION = 500;

    static final long FREE_EXPANSION_BYTES = 64 << 20;

    private Limits() {}

    /** Returns the most bytes that a format may make a reader hold at once. */
    public static long heldBytes() {
        return Math.min(Runtime.getRuntime().maxMemory() / 3, 1 << 30);
    }

    public static InputException rowTooLong(String place) {
        return rowTooLong(place, "Leave out the columns that are not scored.");
    }

    public static InputException rowTooLong(String place, String remedy) {
        return new InputException(
                place + ": the row is longer than the limit of " + (ROW_BYTES >> 20) + " MiB. " + remedy);
    }

    /** Counts the values in a line of JSON without parsing it, if it is long enough to have too many. */
    public static boolean hasTooManyValues(byte[] json, int start, int end) {
        if (end - start <= 2 * ROW_VALUES) {
            return false;
        }
        int values = 0;
        boolean quoted = false;
        boolean escaped = false;
        for (int i = start; i < end; i++) {
            byte b = json[i];
            quoted ^= b == '"' && !escaped;
            escaped = b == '\\' && !escaped;
            values += !quoted && (b == ',' || b == '[' || b == '{') ? 1 : 0;
        }
        return values > ROW_VALUES;
    }

    public static InputException tooManyColumns(String place) {
        return new InputException(place + ": there are more columns than the limit of 16,384. Keep those to score.");
    }

    public static InputException holdsTooMuch(String what, String remedy) {
        return new InputException(what + " would pass the limit of " + (heldBytes() >> 20)
                + " MiB (a third of the heap, and 1 GiB at most). " + remedy);
    }

    /** Refuses input that has grown from {@code packed} to {@code expanded} bytes, if that is too much. */
    public static void checkExpansion(String name, long packed, long expanded) {
        if (expanded > FREE_EXPANSION_BYTES && expanded / EXPANSION > packed) {
            throw new InputException(name + " expands past the limit of " + EXPANSION
                    + " times its compressed size. If it really holds rows, save it without compression.");
        }
    }
}

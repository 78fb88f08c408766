package dev.assay.server;

import dev.assay.Request;
import java.util.List;

/** Generous estimates of the heap that a request fills, in bytes, at each stage. */
final class Footprint {
    /** A buffer that doubles, and its copy. */
    private static final int PER_BYTE_RECEIVED = 3;

    /** A text as UTF-16, and its tokens. */
    private static final int PER_BYTE_PARSED = 6;

    private static final int PER_JSON_VALUE = 80;
    private static final int PER_ROW_RESULT = 800;
    private static final int PER_GROUP_RESULT = 1500;
    private static final int PER_SAMPLED_RESULT = 200;
    private static final int MOST_GROUPS_OR_SAMPLES = 10_000;

    private Footprint() {}

    static long ofReceiving(int bytes) {
        return (long) PER_BYTE_RECEIVED * bytes;
    }

    /** Values are counted as well as bytes, because {@code [1,1,1]} parses to over thirty times its size. */
    static long ofParsing(byte[] json) {
        long values = 0;
        for (byte b : json) {
            values += b == ',' || b == ':' || b == '{' || b == '[' ? 1 : 0;
        }
        return (long) PER_BYTE_PARSED * json.length + PER_JSON_VALUE * values;
    }

    static long ofReport(Request request, int metrics) {
        long rows = request.rows().map(List::size).orElse(0);
        long capped = Math.min(rows, MOST_GROUPS_OR_SAMPLES);
        boolean grouped = !request.by().isEmpty();
        return metrics
                * ((request.perRow() ? rows * PER_ROW_RESULT : 0)
                        + (grouped ? capped * PER_GROUP_RESULT : 0)
                        + (request.ci() ? (grouped ? rows : capped) * PER_SAMPLED_RESULT : 0));
    }
}

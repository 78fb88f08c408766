package dev.assay.server;

/** Generous estimates of the heap that a request fills, in bytes, at each stage. */
final class Footprint {
    /** Buffers, and the batches of rows in flight. */
    static final long OF_READING_FILES = 8 << 20;

    /** A file's rows are not known ahead. Beyond this many, groups and samples hardly grow. */
    static final int ROWS_OF_A_FILE = 10_000;

    /** A buffer that doubles, and its copy. */
    private static final int PER_BYTE_RECEIVED = 3;

    /** A text as UTF-16, and its tokens. */
    private static final int PER_BYTE_PARSED = 6;

    private static final int PER_JSON_VALUE = 80;
    private static final int PER_ROW_RESULT = 800;
    private static final int PER_RATED_ROW = 400;
    private static final int PER_RATED_SCORE = 40;
    private static final int PER_GROUP_RESULT = 1500;
    private static final int PER_SAMPLED_RESULT = 200;
    private static final int PER_SYSTEM_RESULT = 1 << 20;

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

    static long ofRowResult(int metrics) {
        return (long) metrics * PER_ROW_RESULT;
    }

    static long ofRatedRow(int metrics) {
        return PER_RATED_ROW + (long) metrics * PER_RATED_SCORE;
    }

    static long ofReport(Job job, int metrics) {
        long capped = Math.min(job.rows(), ROWS_OF_A_FILE);
        boolean grouped = !job.request().by().isEmpty();
        return metrics
                * ((grouped ? capped * PER_GROUP_RESULT : 0)
                        + (job.request().ci() ? (grouped ? job.rows() : capped) * PER_SAMPLED_RESULT : 0));
    }

    /** Each system is sampled, and has the sums of 10,000 shuffles. A ranking's pairs are small beside those. */
    static long ofContest(int systems, int metrics) {
        return (long) systems * metrics * PER_SYSTEM_RESULT;
    }
}

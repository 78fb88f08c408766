package dev.assay.lambda;

import java.util.regex.Pattern;

/** Tells files of rows from the other objects that lie among them. */
final class Names {
    static final String RULES = "assay.json";
    private static final String SUCCESS = "_SUCCESS";
    private static final String FOLDER_SUFFIX = "_$folder$";

    /** Such as _started_1, _metadata, .keep, .DS_Store, .part-0.crc and ._a.csv. A name like _old.jsonl is none. */
    private static final Pattern MARKER = Pattern.compile("[_.][^.]*|\\..*\\.crc|\\._.*", Pattern.DOTALL);

    /** Where Hadoop, Spark and Delta Lake keep unfinished files and their own records. */
    private static final Pattern SCRATCH =
            Pattern.compile("(?:^|/)(?:_temporary|_delta_log|_spark_metadata|\\.(?:spark|hive)-staging[^/]*)/");

    private Names() {}

    static boolean isRules(Location location) {
        return location.name().equals(RULES);
    }

    /** Whether it says that its folder is complete. */
    static boolean isSuccess(Location location) {
        return location.name().equals(SUCCESS)
                && !SCRATCH.matcher(location.key()).find();
    }

    /** Whether it is a tool's marker or scratch file, which gets no report. */
    static boolean isMarker(Location location) {
        return MARKER.matcher(location.name()).matches()
                || standsForFolder(location.key())
                || SCRATCH.matcher(location.key()).find();
    }

    /** Whether it is one of the empty objects by which S3's console or Hadoop shows a folder. */
    static boolean standsForFolder(String key) {
        return key.endsWith("/") || key.endsWith(FOLDER_SUFFIX);
    }
}

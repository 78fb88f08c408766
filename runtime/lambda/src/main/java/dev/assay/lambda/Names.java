package dev.assay.lambda;

import java.util.regex.Pattern;
import java.util.stream.Stream;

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
                || location.key().endsWith(FOLDER_SUFFIX)
                || SCRATCH.matcher(location.key()).find();
    }

    /** Whether a key under a folder belongs to its corpus. As on the command line, no name below it starts with _ or a dot. */
    static boolean isPartOf(Location folder, String key) {
        String path = "/" + key.substring(folder.key().length());
        return !path.contains("/_")
                && !path.contains("/.")
                && Stream.of("/", "/" + RULES, FOLDER_SUFFIX).noneMatch(path::endsWith);
    }
}

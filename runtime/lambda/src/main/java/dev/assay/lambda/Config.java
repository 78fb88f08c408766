package dev.assay.lambda;

import dev.assay.api.EnvironmentException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the function's environment variables say.
 *
 * @param metrics the specs for a request that names none
 * @param fanOutBytes the size above which an upload is split
 * @param modelFunction the function that has the model metrics, if this one does not
 * @param inputPrefix the one folder that the function may read in a bucket that is not the stack's own
 */
record Config(
        List<String> metrics,
        String models,
        @Nullable String outputBucket,
        @Nullable String stateMachine,
        @Nullable String workBucket,
        @Nullable String modelFunction,
        @Nullable String historyBucket,
        @Nullable String eventBus,
        @Nullable String stack,
        @Nullable Location inputPrefix,
        long fanOutBytes,
        long fanOutConcurrency) {

    static Config of(Map<String, String> environment) {
        String metrics = text(environment, "ASSAY_METRICS");
        String prefix = text(environment, "ASSAY_INPUT_PREFIX");
        return new Config(
                metrics == null ? List.of() : List.of(metrics),
                environment.getOrDefault("ASSAY_MODELS", ""),
                text(environment, "ASSAY_OUTPUT_BUCKET"),
                text(environment, "ASSAY_STATE_MACHINE"),
                text(environment, "ASSAY_WORK_BUCKET"),
                text(environment, "ASSAY_MODEL_FUNCTION"),
                text(environment, "ASSAY_HISTORY_BUCKET"),
                text(environment, "ASSAY_EVENT_BUS"),
                text(environment, "ASSAY_STACK"),
                prefix == null ? null : Location.parse(prefix, "ASSAY_INPUT_PREFIX"),
                number(environment, "ASSAY_FAN_OUT_BYTES", 512L << 20),
                number(environment, "ASSAY_FAN_OUT_CONCURRENCY", 40));
    }

    /** Whether anything follows the writing of a report. */
    boolean announces() {
        return historyBucket != null || eventBus != null;
    }

    boolean isWrittenTo(String bucket) {
        return bucket.equals(outputBucket) || bucket.equals(workBucket) || bucket.equals(historyBucket);
    }

    boolean isOutsidePrefix(Location location) {
        return inputPrefix != null
                && location.bucket().equals(inputPrefix.bucket())
                && !location.key().startsWith(inputPrefix.key());
    }

    /** Returns a request's members, with the default metrics if it names none. */
    Map<String, @Nullable Object> withDefaultMetrics(Map<String, @Nullable Object> request) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>(request);
        if (!namesMetrics(request)) {
            members.put("metrics", metrics);
        }
        return members;
    }

    static boolean namesMetrics(Map<String, @Nullable Object> request) {
        Object named = request.get("metrics");
        return named != null && !named.equals(List.of());
    }

    static String require(@Nullable String value, String variable) {
        if (value == null) {
            throw new EnvironmentException("the function's environment has no " + variable + ". Set it.");
        }
        return value;
    }

    private static @Nullable String text(Map<String, String> environment, String name) {
        String value = environment.getOrDefault(name, "").strip();
        return value.isEmpty() ? null : value;
    }

    private static long number(Map<String, String> environment, String name, long fallback) {
        String value = text(environment, name);
        if (value != null && !value.matches("[1-9][0-9]{0,17}")) {
            throw new EnvironmentException(name + " is \"" + value + "\". Make it a whole number above 0.");
        }
        return value == null ? fallback : Long.parseLong(value);
    }
}

package dev.assay.server;

import dev.assay.api.UsageException;
import java.util.Map;

/** The limits that an operator can set. */
record Limits(int seconds, long uploadBytes) {
    static Limits of(Map<String, String> environment) {
        return new Limits(
                number(environment, "ASSAY_TIME_LIMIT", 600, "seconds"),
                (long) number(environment, "ASSAY_UPLOAD_LIMIT", 1024, "MiB") << 20);
    }

    private static int number(Map<String, String> environment, String name, int usual, String unit) {
        String value = environment.getOrDefault(name, String.valueOf(usual)).strip();
        if (!value.matches("[1-9]\\d{0,8}")) {
            throw new UsageException(name + " must be a whole number of " + unit + ", such as " + usual + ".");
        }
        return Integer.parseInt(value);
    }
}

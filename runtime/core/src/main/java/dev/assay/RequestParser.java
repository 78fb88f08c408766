package dev.assay;

import dev.assay.api.UsageException;
import dev.assay.internal.fields.Nearest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a request's JSON members. */
final class RequestParser {
    private RequestParser() {}

    /** {@code others} names the members that the caller reads itself. */
    static Request parse(Map<String, ?> members, List<String> others) {
        List<?> rows = array(members, "rows", "objects");
        Request.Builder request =
                Request.builder().inline(rows, array(members, "systems", "objects, each with \"name\" and \"rows\""));
        List<String> known = new ArrayList<>(List.of("rows", "systems"));
        for (Setting setting : Setting.values()) {
            Object value = members.get(setting.key());
            if (setting.inJson()) {
                known.add(setting.key());
                request.set(setting, value);
            }
            if (setting.scope == Setting.Scope.FILE && value != null && rows != null) {
                throw new UsageException("settings such as \"" + setting.key()
                        + "\" are for files. Leave it out of a request with \"rows\".");
            }
        }
        known.addAll(others);
        refuseUnknown(members.keySet(), known);
        return request.build();
    }

    /** A misspelt member would change the result in silence. */
    private static void refuseUnknown(Set<String> names, List<String> known) {
        for (String name : names) {
            if (!known.contains(name)) {
                String hint = Nearest.suggestion(name, known);
                throw Caller.ANY.translate(new UsageException("the request has an unknown member \"" + name + "\"."
                        + (hint.isEmpty() ? " The members are: " + String.join(", ", known) + "." : hint)));
            }
        }
    }

    private static @Nullable List<?> array(Map<String, ?> members, String name, String items) {
        Object value = members.get(name);
        if (value != null && !(value instanceof List)) {
            throw new UsageException("the request's \"" + name + "\" must be an array of " + items + ".");
        }
        return (List<?>) value;
    }
}

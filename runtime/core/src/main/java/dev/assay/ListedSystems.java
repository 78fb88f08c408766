package dev.assay;

import dev.assay.api.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the {@code "systems"} of a request's JSON. */
final class ListedSystems {
    private ListedSystems() {}

    /** {@code stored} finds what a system's {@code "input"} names. Without it, a system has no such member. */
    static List<Input> read(List<?> entries, @Nullable Function<Object, Input> stored) {
        List<Input> systems = new ArrayList<>();
        for (Object entry : entries) {
            String place = "system " + (systems.size() + 1);
            Map<?, ?> members = entry instanceof Map<?, ?> map ? map : Map.of();
            Object name = members.get("name");
            Object input = members.get("input");
            boolean hasOneSource = members.size() == (members.containsKey("name") ? 2 : 1);
            Input rows = null;
            if (hasOneSource && members.get("rows") instanceof List<?> listed) {
                rows = Input.listed(place, listed);
            } else if (hasOneSource && stored != null && input != null) {
                rows = stored.apply(input);
            }
            if (rows == null || (name != null && !(name instanceof String))) {
                throw new UsageException(place + " of the request must be {\"name\": \"...\", \"rows\": [...]}"
                        + (stored == null ? "." : ", or have \"input\" in place of \"rows\"."));
            }
            systems.add(name == null ? rows : rows.named(name.toString()));
        }
        return systems;
    }
}

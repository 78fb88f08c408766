package dev.assay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.api.UsageException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a report, a comparison, a ranking and an explanation have in common. Each is immutable, and outlives its evaluator. */
public interface Outcome {
    /** The number under {@code schema} in the JSON that this release writes. */
    int SCHEMA = 1;

    /** Returns the reasons why a score may not be what the user thinks. */
    List<? extends Report.Warning> warnings();

    /** Returns the fields that were found under another name, with that name. */
    default Map<String, String> columns() {
        return Map.of();
    }

    /** Returns the verdict of each of the request's gates. */
    default List<Gate> gates() {
        return List.of();
    }

    /** Returns whether no gate failed. */
    default boolean passed() {
        for (Gate gate : gates()) {
            if (!gate.passed()) {
                return false;
            }
        }
        return true;
    }

    /** Returns the outcome as the command line prints it with {@code --format json}. */
    String toJson();

    /** Returns the members of {@link #toJson}, in a new map that the caller may add to. */
    default Map<String, @Nullable Object> toMap() {
        return Caller.readJson(toJson().getBytes(UTF_8), "the outcome");
    }

    /**
     * Returns the outcome in a format, ending in a line feed.
     *
     * @throws UsageException if it has no such form
     */
    default String render(Format format) {
        return render(format, false);
    }

    /** Returns the same. If {@code colour} is true, a {@link Format#TABLE} has a terminal's colours. */
    default String render(Format format, boolean colour) {
        if (format != Format.JSON) {
            throw new UsageException("this outcome can only be written as JSON.");
        }
        return toJson() + "\n";
    }
}

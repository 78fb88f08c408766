package dev.assay.internal.report;

import dev.assay.api.Explanation;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One part of a metric's working: its JSON form, and the call that draws it. */
public record Block(Map<String, @Nullable Object> tree, Consumer<Explanation> drawing) {
    public void writeTo(Explanation out) {
        drawing.accept(out);
    }

    /** Returns whether this is a text with its matches marked. */
    boolean isMarkedText() {
        return "matches".equals(tree.get("type"));
    }
}

package dev.assay.metrics.stranger;

import dev.assay.Engine;
import dev.assay.api.Row;
import dev.assay.internal.spec.Registry;

/** Classes of a metric jar that does not exist, on which the rule for metric jars is itself tested. */
public final class Strangers {
    private Strangers() {}

    public record Polite(Row row) {}

    public record UsesTheEngine(Engine engine) {}

    public record UsesTheEnginesInside(Registry registry) {}
}

package dev.assay.metrics.json;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;

/** Whether a model made the tool calls that were expected, in any order. */
public final class ToolCalls implements Metric {
    static final Field<Object> MADE = Field.json("tool_calls");
    static final Field<Object> EXPECTED = Field.json("expected_tool_calls");

    /** Creates the metric. */
    public ToolCalls() {}

    @Override
    public Descriptor describe() {
        return Descriptor.builder(API_LEVEL, "tool_calls", "Whether the expected tool calls were made, in any order")
                .reads(MADE, EXPECTED, JsonMatch.PREDICTION, JsonMatch.REFERENCES)
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        return new CallScorer();
    }
}

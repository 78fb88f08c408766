package dev.assay.metrics.perplexity;

import dev.assay.testkit.MetricContract;
import java.util.List;
import java.util.Map;

class PerplexityContractTest extends MetricContract {
    PerplexityContractTest() {
        super(new Perplexity());
    }

    @Override
    protected Map<String, ?> row(String prediction, List<String> references) {
        return Map.of(
                "logprobs", prediction.chars().mapToObj(c -> -(c % 13) / 3.0).toList());
    }
}

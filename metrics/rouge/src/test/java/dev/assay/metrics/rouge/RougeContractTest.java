package dev.assay.metrics.rouge;

import dev.assay.testkit.MetricContract;
import java.util.List;
import java.util.Map;

class RougeContractTest extends MetricContract {
    RougeContractTest() {
        super(new RougeFamily());
    }

    @Override
    protected List<Map<String, String>> options() {
        return List.of(
                Map.of(),
                Map.of("stem", "true", "stopwords", "english", "multi_ref", "pooled"),
                Map.of("compat", "rouge155"),
                Map.of("sentences", "auto"),
                Map.of("skip", "4"));
    }
}

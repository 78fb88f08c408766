package dev.assay.metrics.bleu;

import dev.assay.testkit.MetricContract;
import java.util.List;
import java.util.Map;

class BleuContractTest extends MetricContract {
    BleuContractTest() {
        super(new Bleu());
    }

    @Override
    protected List<Map<String, String>> options() {
        return List.of(
                Map.of("tokenize", "13a"),
                Map.of("tokenize", "intl", "lowercase", "true", "smooth_method", "floor"),
                Map.of("tokenize", "zh", "smooth_method", "add-k", "weights", "0.75,0.25"));
    }
}

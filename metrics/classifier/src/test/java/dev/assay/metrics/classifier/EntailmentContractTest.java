package dev.assay.metrics.classifier;

import dev.assay.testkit.MetricContract;
import java.util.List;
import java.util.Map;

class EntailmentContractTest extends MetricContract {
    EntailmentContractTest() {
        super(new Entailment());
    }

    @Override
    protected List<Map<String, String>> options() {
        return List.of(Map.of("model", ClassificationTest.TINY + "roberta"));
    }

    @Override
    protected Map<String, ?> row(String prediction, List<String> references) {
        return Map.of("prediction", prediction, "context", references);
    }

    @Override
    protected double tolerance() {
        return 1e-5;
    }
}

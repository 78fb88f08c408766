package dev.assay.metrics.classifier;

import dev.assay.testkit.MetricContract;
import java.util.List;
import java.util.Map;

class ClassificationContractTest extends MetricContract {
    ClassificationContractTest() {
        super(new Classification());
    }

    @Override
    protected List<Map<String, String>> options() {
        String model = ClassificationTest.TINY + "bert";
        return List.of(Map.of("model", model), Map.of("model", model, "pair", "references"));
    }

    @Override
    protected double tolerance() {
        return 1e-5;
    }
}

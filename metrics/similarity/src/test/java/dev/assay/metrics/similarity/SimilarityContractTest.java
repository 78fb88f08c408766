package dev.assay.metrics.similarity;

import dev.assay.testkit.MetricContract;
import java.util.List;
import java.util.Map;

class SimilarityContractTest extends MetricContract {
    SimilarityContractTest() {
        super(new Similarity());
    }

    @Override
    protected List<Map<String, String>> options() {
        return List.of(Map.of("model", SimilarityTest.TINY.toString()));
    }

    @Override
    protected double tolerance() {
        return 1e-5;
    }
}

package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.assay.testkit.MetricContract;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KeywordCoverageTest extends MetricContract {
    KeywordCoverageTest() {
        super(new KeywordCoverage());
    }

    @Override
    protected Map<String, ?> row(String prediction, List<String> references) {
        return Map.of(
                "prediction", prediction, "keywords", List.of(references.get(0).split(" ")));
    }

    @Test
    void countsTheKeywordsFound() {
        Map<String, ?> row = row("Refunds take five days.", List.of("refund receipt"));
        assertEquals(0.5, scoreOf(row, Map.of()));
        assertEquals(0.0, scoreOf(row, Map.of("lowercase", "false")));
    }
}

package dev.assay.metrics.json;

import dev.assay.Engine;
import dev.assay.Evaluator;
import dev.assay.Input;
import dev.assay.Report;
import dev.assay.Request;
import java.util.List;
import java.util.Map;

/** Runs a metric through the real engine. */
final class Runs {
    private static final Engine ENGINE = Engine.builder().build();

    private Runs() {}

    static Report score(String spec, Map<String, ?> row) {
        return score(spec, Input.rows(List.of(row)));
    }

    static Report score(String spec, Input input) {
        try (Evaluator evaluator = ENGINE.open(Request.builder().metrics(spec).build())) {
            return evaluator.score(input);
        }
    }

    static String explain(String spec, Map<String, ?> row) {
        try (Evaluator evaluator = ENGINE.open(Request.builder().metrics(spec).build())) {
            return evaluator.explain(Input.rows(List.of(row)), 1).toJson().replace("\",\"", "\", \"");
        }
    }

    static List<String> codes(Report report) {
        return report.warnings().stream().map(warning -> warning.code()).toList();
    }
}

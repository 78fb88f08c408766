package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Engine;
import dev.assay.Evaluator;
import dev.assay.Format;
import dev.assay.Input;
import dev.assay.Partial;
import dev.assay.Report;
import dev.assay.Request;
import dev.assay.wire.Wire;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShardsTest {
    /** The sizes fall on both sides of the change from sampled rows to buckets. */
    @ParameterizedTest
    @ValueSource(ints = {900, 11_000})
    void storedPartsMergeIntoTheSingleRunsReportAndPage(int count) throws IOException {
        List<Map<String, Object>> rows = Stream.of(Shell.randomRows(count, 1))
                .map(row -> Wire.read(row.replace('\'', '"').getBytes(UTF_8), "a row"))
                .toList();
        try (Engine engine = Engine.builder().build();
                Evaluator evaluator = engine.open(Request.builder()
                        .metrics("bleu", "rougeW")
                        .by("topic")
                        .ci(true)
                        .html(true)
                        .threads(2)
                        .build())) {
            Partial merged = evaluator.tally(Input.rows(List.of()));
            int[] cuts = {0, 1, 700, count};
            for (int i = 0; i + 1 < cuts.length; i++) {
                Partial part = evaluator.tally(Input.rows(rows.subList(cuts[i], cuts[i + 1])), cuts[i] + 1, 1, null);
                merged = merged.plus(Partial.fromBytes(part.toBytes()));
            }
            assertThat(render(evaluator.report(merged))).isEqualTo(render(evaluator.score(Input.rows(rows))));
        }
    }

    private static String render(Report report) {
        return report.toJson() + report.render(Format.HTML);
    }
}

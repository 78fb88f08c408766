package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.api.Progress;
import dev.assay.internal.json.Json;
import dev.assay.internal.json.Stored;
import dev.assay.internal.page.HtmlPage;
import dev.assay.internal.report.Summary;
import dev.assay.internal.rows.ListedRows;
import dev.assay.internal.run.Evaluation;
import dev.assay.internal.run.Settings;
import dev.assay.internal.run.Tally;
import dev.assay.internal.spec.Host;
import dev.assay.internal.spec.MetricSet;
import dev.assay.internal.spec.Registry;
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
                .map(row -> Json.readObject(row.replace('\'', '"').getBytes(UTF_8), "a row"))
                .toList();
        Host host = Host.local(2, Progress.NONE);
        try (MetricSet metrics = MetricSet.open(Registry.load(), List.of("bleu", "rougeW"), host)) {
            Evaluation evaluation =
                    new Evaluation(metrics, 1, new Settings("topic", false, true, true, Map.of()), host);
            Tally merged = evaluation.newTally();
            int[] cuts = {0, 1, 700, count};
            for (int i = 0; i + 1 < cuts.length; i++) {
                Tally part = evaluation.tally(
                        new ListedRows("a part", rows.subList(cuts[i], cuts[i + 1])), cuts[i] + 1, List.of());
                merged.merge(new Stored(Json.readObject(Json.toBytes(part.store()), "a stored part")));
            }

            assertThat(render(evaluation, merged))
                    .isEqualTo(render(evaluation, evaluation.score(new ListedRows("all", rows), List.of())));
        }
    }

    private static String render(Evaluation evaluation, Tally tally) {
        Summary summary = Summary.of(evaluation, tally);
        return summary.toJson() + HtmlPage.of(evaluation, tally, summary, "rows");
    }
}

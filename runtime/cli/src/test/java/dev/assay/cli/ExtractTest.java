package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Engine;
import dev.assay.Evaluator;
import dev.assay.Input;
import dev.assay.Partial;
import dev.assay.Report;
import dev.assay.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExtractTest {
    private Shell shell;
    private String rows;

    @BeforeEach
    void writeRows(@TempDir Path folder) {
        shell = new Shell(folder);
        rows = shell.file(
                "rows.jsonl",
                "{'prediction': '<think>Or 17?</think> She has 18.', 'references': ['none', '3 x 6 = 18']}",
                "{'prediction': '<think>It must be 4', 'references': '#### 4'}",
                "{'prediction': '', 'references': '#### 2'}",
                "{'prediction': 'It fell by -5', 'references': '#### 5'}");
    }

    @Test
    void metricsSeeTheAnswersAndTheReportSaysHow() {
        Shell.Outcome outcome = shell.json(withRules("score", rows));

        assertThat(outcome.number("metrics", "numeric_match", "score")).isEqualTo(0.25);
        assertThat(outcome.at("extract")).isEqualTo(List.of("after-think", "last-number"));
        assertThat(outcome.at("extract_references")).isEqualTo(List.of("regex:(\\d{1,3})$"));
        assertThat((List<?>) outcome.at("warnings"))
                .map(warning -> ((Map<?, ?>) warning).get("code") + " " + ((Map<?, ?>) warning).get("rows"))
                .containsExactlyInAnyOrder(
                        "extract-found-nothing [2]", "extract-references-found-nothing [1]", "blank-prediction [3]");
        assertThat(shell.run(withRules("score", rows)).out()).contains("extract: after-think, then last-number");
    }

    @Test
    void explainAndThePageShowTheTextBeforeAndAfter() throws IOException {
        assertThat(shell.run(withRules("explain", rows, "--row", "1")).out())
                .contains(
                        "Prediction, as given: <think>Or 17?</think> She has 18.",
                        "Prediction, extracted: 18",
                        "Reference 1, extracted: (nothing)");

        shell.run(withRules("score", rows, "--html", shell.path("page.html")));
        assertThat(shell.read("page.html"))
                .contains("&#60;think&#62;It must be 4")
                .doesNotContain("<think>");
    }

    @Test
    void reasoningTagsDrawAWarningUntilTheyAreRemoved() {
        assertThat(shell.run("score", rows, "-m", "rougeL").err()).contains("--extract after-think");
        assertThat(shell.run("score", rows, "-m", "rougeL", "--extract", "after-think")
                        .err())
                .doesNotContain("--extract after-think");
        String meant =
                shell.file("meant.jsonl", "{'prediction': '<think>a</think> b', 'reference': '<think>a</think> c'}");
        assertThat(shell.run("score", meant, "-m", "rougeL").err()).isEmpty();
    }

    @Test
    void aBadRuleIsRefusedBeforeAnyRowIsRead() {
        shell.run("score", rows, "--extract", "last").assertRefused("last-number");
    }

    @Test
    void aRequestTakesRulesAndPartsWithOtherRulesDoNotAdd() {
        Map<String, String> row = Map.of("prediction", "So \\boxed{7}, not 8", "reference", "It is 7");
        try (Engine engine = Engine.builder().build()) {
            Request request = Request.fromJson(
                    "{\"metrics\": \"numeric_match\", \"extract\": \"boxed\", \"extract_references\": [\"last-number\"]}");
            Evaluator boxed = engine.open(request);
            Evaluator last =
                    engine.open(request.toBuilder().extract("last-number").build());
            Partial part =
                    Partial.fromBytes(boxed.tally(Input.rows(List.of(row))).toBytes());
            Report report = boxed.report(part);

            assertThat(report.score("numeric_match")).isOne();
            assertThat(boxed.scoreRow(row).score("numeric_match")).isOne();
            assertThat(last.scoreRow(row).score("numeric_match")).isZero();
            assertThatThrownBy(() -> part.plus(last.tally(Input.rows(List.of(row)))))
                    .hasMessageContaining("extraction rules");
            assertThatThrownBy(() -> last.report(part)).hasMessageContaining("extraction rules");
        }
    }

    private static String[] withRules(String... words) {
        List<String> rules = List.of(
                "-m",
                "numeric_match",
                "--extract",
                "after-think",
                "--extract",
                "last-number",
                "--extract-references",
                "regex:(\\d{1,3})$");
        return Stream.concat(Stream.of(words), rules.stream()).toArray(String[]::new);
    }
}

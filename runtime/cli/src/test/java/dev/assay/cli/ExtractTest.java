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
        assertThat(warnings(outcome))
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
                        "Reference 1, extracted: none");

        shell.run(withRules("score", rows, "--html", shell.path("page.html")));
        assertThat(shell.read("page.html"))
                .contains("&#60;think&#62;It must be 4")
                .doesNotContain("<think>");
    }

    @Test
    void reasoningIsLeftOutUnlessTheReferenceHasItOrTheUserAsks() {
        String thoughts = shell.file(
                "thoughts.jsonl",
                "{'prediction': '<think>a</think> b', 'reference': 'b'}",
                "{'prediction': '<think>b', 'reference': 'b'}",
                "{'prediction': '<think>a</think> b', 'reference': '<think>a</think> b'}");
        String[] score = {"score", thoughts, "-m", "exact_match:normalize=none"};
        Shell.Outcome outcome = shell.json(score);
        assertThat(outcome.number("metrics", "exact_match", "score")).isEqualTo(2 / 3.0);
        assertThat(warnings(outcome)).contains("reasoning-left-out [1, 2]", "extract-found-nothing [2]");
        assertThat(shell.run("explain", thoughts, "--row", "1", "-m", "chrf").out())
                .contains("Prediction, extracted: b");

        Shell.Outcome whole = shell.json(with(score, "--extract", "none"));
        assertThat(whole.number("metrics", "exact_match", "score")).isEqualTo(1 / 3.0);
        assertThat(warnings(whole)).noneMatch(warning -> warning.startsWith("reasoning"));
    }

    @Test
    void reasoningGoesBeforeAnyRuleButOneThatNamesItsTag() {
        String cut = shell.file("cut.jsonl", "{'prediction': '<think>maybe 4', 'reference': '4'}");
        assertThat(score(cut, "--extract", "last-number")).isZero();
        assertThat(score(cut, "--extract", "none", "--extract", "last-number")).isOne();
        assertThat(score(cut, "--extract", "regex:<think>maybe (.*)")).isOne();
    }

    @Test
    void twoFailedExtractionsDoNotMatch() {
        String neither = shell.file("neither.jsonl", "{'prediction': 'no idea', 'reference': 'Paris'}");
        assertThat(score(neither, "--extract", "boxed", "--extract-references", "boxed"))
                .isZero();
    }

    @Test
    void lettersAreHeldAgainstLetters() {
        String one = shell.file("one.jsonl", "{'prediction': 'The answer is B.', 'reference': '(b)'}");
        assertThat(score(one, "--extract", "choice")).isOne();

        String several = shell.file(
                "several.jsonl",
                "{'prediction': 'd, b', 'references': ['b', 'd']}",
                "{'prediction': 'A and C', 'references': 'AC'}",
                "{'prediction': 'a,c', 'references': '(C), (A)'}",
                "{'prediction': 'e', 'references': ['d', 'e']}");
        assertThat(score(several, "--extract", "choices")).isEqualTo(0.75);
        assertThat(score(several, "--extract", "choice")).isEqualTo(0.25);
        shell.run("score", several, "-m", "exact_match").assertRefused("--extract choices");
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

    private double score(String file, String... rules) {
        String[] score = {"score", file, "-m", "exact_match:normalize=none"};
        return shell.json(with(score, rules)).number("metrics", "exact_match", "score");
    }

    private static List<String> warnings(Shell.Outcome outcome) {
        return ((List<?>) outcome.at("warnings"))
                .stream()
                        .map(warning -> ((Map<?, ?>) warning).get("code") + " " + ((Map<?, ?>) warning).get("rows"))
                        .toList();
    }

    private static String[] with(String[] words, String... more) {
        return Stream.concat(Stream.of(words), Stream.of(more)).toArray(String[]::new);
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

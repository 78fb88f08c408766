package dev.assay.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.internal.json.Json;
import dev.assay.internal.spec.Installed;
import dev.assay.internal.spec.Registry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScoreTest {
    private static final String HALF = "{'prediction': 'a b', 'reference': 'a c'}";

    private Shell shell;

    @BeforeEach
    void open(@TempDir Path folder) {
        shell = new Shell(folder);
    }

    @Test
    void theReportAndTheRowsAreTheSameForAnyThreadCount() throws IOException {
        String file = shell.file("rows.jsonl", Shell.randomRows(12_000, 1));
        List<String> outputs = new ArrayList<>();
        for (String threads : List.of("1", "2", "7")) {
            Shell.Outcome outcome = shell.json(
                    "score",
                    file,
                    "-m",
                    "bleu,rougeL",
                    "--by",
                    "topic",
                    "--ci",
                    "--threads",
                    threads,
                    "--rows",
                    shell.path("out.jsonl"));
            assertThat(outcome.number("groups", "t1", "rows")).isEqualTo(4000);
            outputs.add(outcome.out() + shell.read("out.jsonl"));
        }
        assertThat(Set.copyOf(outputs).size()).isEqualTo(1);
    }

    @Test
    void eachSignatureOfEveryLexicalMetricReproducesItsReport() {
        String file = shell.file("rows.jsonl", Shell.randomRows(30, 1));
        int tried = 0;
        for (Installed metric : Registry.load(List.of(), List.of()).all()) {
            Descriptor descriptor = metric.descriptor();
            if (descriptor.requiredFields().contains(Field.REFERENCES)
                    && !descriptor.id().matches("bertscore|similarity")) {
                Shell.Outcome first = shell.json("score", file, "-m", descriptor.id());
                String signature = (String) first.at("metrics", descriptor.id(), "signature");
                assertThat(shell.json("score", file, "-m", signature).out()).isEqualTo(first.out());
                tried++;
            }
        }
        assertThat(tried).isGreaterThan(14);
    }

    @Test
    void theFieldsChooseTheMetricsWhenNoneIsNamed() {
        assertThat(keys(HALF)).containsExactly("bleu", "rouge1", "rouge2", "rougeL", "rougeLsum");
        assertThat(keys("{'logprobs': [-1]}")).containsExactly("perplexity");
        assertThat(keys("{'ranking': ['a'], 'relevant': ['a']}")).containsExactly("mrr");
    }

    @Test
    void namesTheRankingMetricThatFoundNothing() {
        String rows = shell.file("a.jsonl", "{'ranking': ['a', 'b'], 'relevant': ['b']}");

        assertThat(shell.run("score", rows, "-m", "recall@2,success@1").err())
                .contains("Every query scored 0 on success@1.");
        assertThat(shell.run("score", rows, "-m", "recall@2").err()).isEmpty();
    }

    @Test
    void aBomCrlfAndAMissingLastNewlineChangeNothing() {
        String clean = shell.json("score", shell.file("a.jsonl", HALF, HALF)).out();
        String saved = ("\uFEFF" + HALF + "\r\n\r\n" + HALF).replace('\'', '"');
        assertThat(shell.json("score", shell.bytes("b.jsonl", saved.getBytes(UTF_8)))
                        .out())
                .isNotEmpty()
                .isEqualTo(clean);
    }

    @Test
    void onlyALineFeedEndsALine() {
        Shell.Outcome outcome = shell.json(
                "score",
                "-m",
                "rouge1",
                "--predictions",
                shell.file("hyp.txt", "a\u2028b\fc\rd", "e"),
                "--references",
                shell.file("ref.txt", "a b c d", "e"));
        assertThat(outcome.number("rows")).isEqualTo(2);
        assertThat(outcome.number("metrics", "rouge1", "score")).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            rouge1     | {'prediction': 'a', 'reference': 'a'            | malformed JSON
            rouge1     | ['a', 'b']                                      | not a JSON object
            rouge1     | {'prediction': 'a', 'reference': 'a'} {}        | more follows
            rouge1     | {'prediction': 'a', 'prediction': 'b'}          | there twice
            rouge1     | {'prediction': 'a'}                             | --column references=
            rouge1     | {'prediction': null, 'reference': 'a'}          | is null
            rouge1     | {'prediction': {'a': 1}, 'reference': 'a'}      | "prediction" must be a text
            perplexity | {'probs': [0.5, 1.5]}                           | probs
            perplexity | {'logprobs': [-1, 0.5]}                         | logprobs
            mrr        | {'scores': {'a': 'high'}, 'relevant': ['a']}    | "scores"
            """)
    void aBadRowIsNamedAndCanBeSkipped(String metric, String row, String cause) {
        String good = "{'prediction': 'a.', 'reference': 'a', 'logprobs': [0], 'ranking': ['a']}";
        String file = shell.file("rows.jsonl", good, "", row, good);

        shell.run("score", file, "-m", metric).assertRefused("rows.jsonl, line 3", cause);

        Shell.Outcome skipping = shell.json("score", file, "-m", metric, "--on-error", "skip");
        assertThat(List.of(
                        skipping.number("rows"),
                        skipping.number("skipped"),
                        skipping.number("warnings", 0, "rows", 0),
                        skipping.number("metrics", metric, "score")))
                .containsExactly(2.0, 1.0, 2.0, 1.0);
    }

    @Test
    void theFirstBadRowIsReportedAndAnEarlierOutputSurvives() throws IOException {
        String[] rows = Shell.randomRows(5000, 1);
        rows[2100] = "{";
        rows[2600] = "{";
        String earlier = shell.file("out.jsonl", "earlier");

        shell.run("score", shell.file("rows.jsonl", rows), "--threads", "4", "--rows", earlier)
                .assertRefused("line 2101");

        assertThat(shell.read("out.jsonl")).isEqualTo("earlier\n");
        assertThat(Path.of(earlier).getParent().toFile().list()).hasSize(2);
    }

    @Test
    void badFilesAreRefused() {
        byte[] latin1 = "{\"prediction\": \"caf\u00E9\", \"reference\": \"x\"}".getBytes(ISO_8859_1);
        shell.run("score", shell.bytes("old.jsonl", latin1)).assertRefused("old.jsonl, line 1", "UTF-8");
        shell.run("score", shell.bytes("none.jsonl", new byte[0])).assertRefused("none.jsonl", "empty");
        shell.run("score", shell.path("absent.jsonl")).assertRefused("absent.jsonl");
        shell.run("score", "--predictions", shell.file("hyp.txt", "a", "b"), "--references", shell.file("ref.txt", "a"))
                .assertRefused("hyp.txt has 2 lines", "ref.txt has 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            blue                      | bleu
            rouge1:stemm=true         | stem
            bleu:tokenize=14a         | 13a
            bleu,bleu:lowercase=true  | as=
            bleu:rev=99               | rev
            bleu:weights=0.5,0.5      | double quotes
            """)
    void aBadSpecIsRefusedWithItsRemedy(String spec, String remedy) {
        shell.run("score", shell.file("rows.jsonl", HALF), "-m", spec).assertRefused(remedy);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bleu:tokenize=13a     | 渡轮每天早上出发       | bleu-unspaced-script
            rouge1:tokenize=ascii | un café             | rouge-dropped-letters
            rougeLsum             | It left. It sank.   | rouge-no-newlines
            rouge1                | ' '                 | blank-prediction
            bleu                  | too short           | bleu-short-predictions
            """)
    void aDoubtfulScoreComesWithAWarning(String spec, String text, String code) {
        Shell.Outcome outcome = shell.json(
                "score",
                shell.file("rows.jsonl", "{'prediction': '" + text + "', 'reference': '" + text + "'}"),
                "-m",
                spec);
        assertThat(outcome.out()).contains("\"code\": \"" + code + "\"");
        assertThat(outcome.err()).contains("warning: ");
        assertThat(outcome.status()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        a.csv | prediction                | true
        a.txt | {'output': 'a'}           | true
        a.txt | id,prediction             | true
        a.txt | {'city': 'Oslo'}          | false
        a.txt | Output, in tonnes, fell.  | false
        """)
    void aFileOfRowsIsNotScoredLineByLine(String name, String line, boolean refused) {
        String file = shell.file(name, line);
        String plain = shell.file("plain.txt", "a");

        assertThat(List.of(
                        shell.run("score", "--predictions", file, "--references", plain),
                        shell.run("explain", "--predictions", plain, "--references", file, "--row", "1"),
                        shell.run("compare", plain, file, "--references", plain)))
                .allMatch(outcome -> outcome.status() == (refused ? 2 : 0))
                .allMatch(outcome -> outcome.err().contains(name + " looks like a file of rows") == refused);
    }

    @Test
    void aTrecRunMayInterleaveItsQueriesAndLackSome() {
        String run = shell.bytes(
                "run.txt",
                "q1 Q0 d1 1 2.0 t\nq2\tQ0\td9 1 1 t extra words\r\n# note\nq1 Q0 d2 2 3e0 t\nq4 Q0 d1 1 1 t\nq2 Q0 d10 2 1 t"
                        .getBytes(UTF_8));
        String qrels = shell.file("qrels.txt", "q1 0 d2 1", "q2 0 d10 1", "q3 0 d1 1");

        Shell.Outcome outcome =
                shell.json("score", "--run", run, "--qrels", qrels, "-m", "mrr,mrr:missing=skip,as=found");

        assertThat(outcome.number("metrics", "mrr", "score")).isEqualTo((1 + 0.5 + 0) / 3);
        assertThat(outcome.number("metrics", "found", "score")).isEqualTo((1 + 0.5) / 2);
        assertThat(outcome.out()).contains("unjudged-query", "missing-query");
    }

    @ParameterizedTest
    @CsvSource({"q1 Q0 d1 2 1 t, listed twice", "q1 Q0 d2 2 high t, not a number", "q1 d2 1, not a run line"})
    void aBadTrecLineIsNamed(String line, String cause) {
        String run = shell.file("run.txt", "q1 Q0 d1 1 2 t", "q2 Q0 d1 1 2 t", line);
        shell.run("score", "--run", run, "--qrels", shell.file("qrels.txt", "q1 0 d1 1"))
                .assertRefused("run.txt, line 3", cause);
    }

    @Test
    void aFailedGateSaysByHowMuchAndTheReportIsStillWritten() throws IOException {
        String file = shell.file("rows.jsonl", HALF);

        Shell.Outcome outcome = shell.run(
                "score",
                file,
                "-m",
                "rouge1",
                "--fail-under",
                "rouge1=0.75",
                "--fail-over",
                "rouge1.recall=0.4",
                "--format",
                "markdown",
                "--rows",
                shell.path("out.csv"));

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains("0.2500 under 0.75", "0.1000 over 0.4");
        assertThat(outcome.out()).contains("| rouge1 |", "**Gate failed:**");
        assertThat(shell.read("out.csv").lines().toList().get(1)).endsWith("0.5,0.5,0.5");
        assertThat(shell.run("score", file, "-m", "rouge1", "--fail-under", "rouge1=0.5")
                        .status())
                .isZero();
        shell.run("score", file, "-m", "rouge1", "--fail-under", "bleu=1").assertRefused("not in the report");
    }

    @Test
    void thePageStaysSmallHoweverManyMetricsAndLongTheRows() throws IOException {
        String text = "<b>ferry</b> pier & oven ".repeat(250);
        String[] rows = new String[12];
        Arrays.setAll(rows, i -> "{'prediction': '" + text + i + "', 'reference': '" + text + "'}");
        String specs = IntStream.range(0, 60).mapToObj(i -> "rouge2:as=r" + i).collect(Collectors.joining(","));

        assertThat(shell.run("score", shell.file("rows.jsonl", rows), "-m", specs, "--html", shell.path("page.html"))
                        .status())
                .isZero();

        assertThat(shell.read("page.html").getBytes(UTF_8).length).isBetween(100_000, 2_000_000);
        assertThat(shell.read("page.html")).doesNotContain("<b>ferry");
    }

    @Test
    void helpVersionAndTheListOfMetricsAnswer() {
        assertThat(shell.run("score", "--help").out()).contains("--on-error", "Examples:");
        assertThat(shell.run("--version").out()).startsWith("assay ");
        assertThat(shell.run("metrics").out()).contains("bleu", "rougeSU", "ndcg");
        assertThat(shell.run("metrics", "bleu").out()).contains("smooth_method");
        shell.run("score", "--formt", "json").assertRefused("--format");
    }

    private List<String> keys(String row) {
        return Json.members(shell.json("score", shell.file("rows.jsonl", row)).at("metrics"))
                .names();
    }
}

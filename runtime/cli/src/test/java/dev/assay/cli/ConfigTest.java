package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigTest {
    @TempDir
    Path folder;

    private Shell shell;
    private String fresh;

    @BeforeEach
    void write() throws IOException {
        Files.createDirectories(folder.resolve("project/eval"));
        Files.createDirectories(folder.resolve("project/.git"));
        shell = new Shell(folder.resolve("project"));
        shell.file("gold.jsonl", "{'id': 1, 'reference': 'oak'}", "{'id': 2, 'reference': 'elm'}");
        shell.file("eval/old.jsonl", "{'id': 1, 'prediction': 'oak'}", "{'id': 2, 'prediction': 'elm'}");
        fresh = shell.file("new.jsonl", "{'id': 2, 'prediction': 'elm'}", "{'id': 1, 'prediction': 'ash'}");
    }

    private String config(String members) {
        return shell.file("eval/assay.json", "\uFEFF{'$schema': 'assay.schema.json', " + members + "}");
    }

    @Test
    void aFlagOverridesOneGateAndLeavesTheOthers() {
        String config = config(
                "'metrics': 'exact_match,token_f1', 'references': '../gold.jsonl', 'fail_under': {'exact_match': 0.9, 'token_f1': 0.9}");

        Shell.Outcome outcome = shell.json("score", fresh, "--config", config, "--fail-under", "exact_match=0.5");

        assertThat(outcome.number("metrics", "exact_match", "score")).isEqualTo(0.5);
        assertThat(outcome.err()).contains("gate failed: token_f1").doesNotContain("gate failed: exact_match");
        assertThat(outcome.status()).isEqualTo(1);
    }

    @Test
    void flagsOverrideTheMetricsAndTheReferences() {
        String config = config("'metrics': 'bertscore:model=/models/a', 'references': 's3://inputs/gold.jsonl'");
        String gold = shell.file("other.jsonl", "{'id': 1, 'reference': 'ash'}", "{'id': 2, 'reference': 'elm'}");

        assertThat(shell.json("score", fresh, "--config", config, "-m", "wer", "--references", gold)
                        .number("metrics", "wer", "score"))
                .isZero();
        shell.run("score", fresh, "--config", config, "-m", "wer")
                .assertRefused("s3://inputs/gold.jsonl is not on a disk");
    }

    @Test
    void oneSystemIsComparedWithTheFilesBaseline() {
        String config = config(
                "'metrics': 'exact_match', 'references': '../gold.jsonl', 'baseline': 'old.jsonl', 'max_drop': {'exact_match': 0.1}");

        for (String command : List.of("score", "compare")) {
            Shell.Outcome outcome = shell.json(command, fresh, "--config", config);
            assertThat(outcome.number("systems", 1, "metrics", "exact_match", "delta"))
                    .isEqualTo(-0.5);
            assertThat(outcome.status()).isEqualTo(1);
        }
        assertThat(shell.run("compare", fresh, shell.path("eval/old.jsonl"), "--config", config)
                        .status())
                .isZero();
        assertThat(shell.run("explain", fresh, "--row", "2", "--config", config).out())
                .contains("oak");
    }

    @Test
    void judgmentsMakeTheInputARun() {
        shell.file("eval/qrels.txt", "q1 0 d2 1");
        String run = shell.file("run.txt", "q1 Q0 d1 1 9 mine", "q1 Q0 d2 2 8 mine");
        String config = config("'metrics': 'mrr', 'qrels': 'qrels.txt'");

        assertThat(shell.json("score", run, "--config", config).number("metrics", "mrr", "score"))
                .isEqualTo(0.5);
        assertThat(shell.json("score", "--run", run, "--config", config).number("metrics", "mrr", "score"))
                .isEqualTo(0.5);
    }

    @Test
    void aGateThatCannotActIsNotPassedOver() {
        shell.run("score", fresh, "--config", config("'references': '../gold.jsonl', 'fail_on_regression': true"))
                .assertRefused("needs a baseline");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'fail_undr': {'wer': 1}                      | Did you mean fail_under?
            'refrences': 'gold.jsonl'                    | Did you mean references?
            'references': 7                              | must be a path
            'baseline': ['a', 'b']                       | must be a path
            'plugins': 'jars'                            | a pull request may edit
            'judge_url': 'http://127.0.0.1:9'            | a pull request may edit
            'html': 'page.html'                          | a pull request may edit
            'rows': 'rows.csv'                           | name any output in the command
            'references': '../../outside.jsonl'          | outside the project
            'references': 'link.jsonl'                   | outside the project
            'references': 'linking'                      | outside the project
            'baseline': '../.git/config'                 | hidden .git
            'metrics': 'bleu:spm_model=link.jsonl'       | outside the project
            'metrics': 'bertscore:model=../../elsewhere' | outside the project
            'by': 'topic',                               | line 1
            """)
    void refusesAFileThatCannotWorkOrReachesTooFar(String members, String message) throws IOException {
        Path outside = Files.writeString(folder.resolve("outside.jsonl"), "{}");
        Files.createSymbolicLink(folder.resolve("project/eval/link.jsonl"), outside);
        Files.createSymbolicLink(
                Files.createDirectory(folder.resolve("project/eval/linking")).resolve("a.jsonl"), outside);

        shell.run("score", fresh, "--config", config(members)).assertRefused("assay.json", message);
    }

    @Test
    void noOutputReplacesTheFileOrWhatItNames() throws IOException {
        String config = config("'metrics': 'wer', 'references': '../gold.jsonl', 'baseline': 'old.jsonl'");
        String before = shell.read("eval/old.jsonl");

        for (String name : List.of("eval/assay.json", "gold.jsonl", "eval/old.jsonl")) {
            for (String flag : List.of("--rows", "--html", "--junit")) {
                shell.run("compare", fresh, fresh, "--config", config, flag, shell.path(name))
                        .assertRefused("would be overwritten");
            }
        }
        assertThat(shell.read("eval/old.jsonl")).isEqualTo(before);
    }
}

package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareTest {
    private Shell shell;

    @BeforeEach
    void open(@TempDir Path folder) {
        shell = new Shell(folder);
    }

    @Test
    void aShuffledCopyPairsByIdAndIsNoDifferent() {
        String[] rows = Shell.randomRows(700, 1);
        String baseline = shell.file("a.jsonl", rows);
        Collections.shuffle(Arrays.asList(rows), new Random(8));

        Shell.Outcome outcome =
                shell.json("compare", baseline, shell.file("b.jsonl", rows), "-m", "bleu", "--fail-on-regression");

        assertThat(outcome.number("systems", 1, "metrics", "bleu", "delta")).isZero();
        assertThat(outcome.number("systems", 1, "metrics", "bleu", "p_value")).isEqualTo(1);
        assertThat(outcome.status()).isZero();
    }

    @Test
    void eachSystemScoresAsItDoesAloneOnAnyNumberOfThreads() {
        String a = shell.file("a.jsonl", Shell.randomRows(1500, 1));
        String b = shell.file("b.jsonl", Shell.randomRows(1500, 2));

        Shell.Outcome outcome = shell.json("compare", a, b, "-m", "bleu,rouge2:stem=true", "--threads", "1");

        for (String key : List.of("bleu", "rouge2")) {
            Shell.Outcome alone = shell.json("score", b, "-m", "bleu,rouge2:stem=true", "--ci");
            assertThat(outcome.number("systems", 1, "metrics", key, "score"))
                    .isEqualTo(alone.number("metrics", key, "score"));
            assertThat(outcome.number("systems", 1, "metrics", key, "ci95", 0))
                    .isEqualTo(alone.number("metrics", key, "ci95", 0));
        }
        assertThat(shell.json("compare", a, b, "-m", "bleu,rouge2:stem=true", "--threads", "5")
                        .out())
                .isEqualTo(outcome.out());
    }

    @Test
    void aRegressionIsJudgedByTheMetricsDirectionWithHolmsCorrection() {
        String sure = shell.file(
                "sure.jsonl", Collections.nCopies(40, "{'probs': [0.5]}").toArray(String[]::new));
        String unsure = shell.file(
                "unsure.jsonl", Collections.nCopies(40, "{'probs': [0.25]}").toArray(String[]::new));

        Shell.Outcome worse = shell.json("compare", sure, unsure, sure, "--fail-on-regression");

        assertThat(worse.status()).isEqualTo(1);
        assertThat(worse.err()).contains("unsure.jsonl: perplexity is worse than the baseline by 2.0000");
        assertThat(worse.number("systems", 1, "metrics", "perplexity", "p_adjusted"))
                .isEqualTo(2 / 10_001.0);
        assertThat(shell.run("compare", unsure, sure, "--fail-on-regression").status())
                .isZero();
    }

    @Test
    void aScoreThatTurnedInfiniteIsARegression() {
        String sure = shell.file("sure.jsonl", "{'probs': [0.5]}");
        String impossible = shell.file("impossible.jsonl", "{'probs': [0]}");

        Shell.Outcome worse = shell.run("compare", sure, impossible, "--fail-on-regression");

        assertThat(worse.status()).isEqualTo(1);
        assertThat(worse.err()).contains("perplexity went from 2 to inf");
    }

    /** Three rows allow eight swaps, of which two leave the difference as large. */
    @Test
    void textFilesPairByOrderAndFewRowsProveNothing() {
        Shell.Outcome outcome = shell.json(
                "compare",
                shell.file("a.txt", "x", "y", "z"),
                shell.file("b.txt", "a", "b", "c"),
                "--references",
                shell.file("ref.txt", "a", "b", "c"),
                "-m",
                "rouge1");

        assertThat(outcome.number("systems", 1, "metrics", "rouge1", "delta")).isEqualTo(1);
        assertThat(outcome.number("systems", 1, "metrics", "rouge1", "p_value")).isCloseTo(0.25, within(0.015));
    }

    @Test
    void trecRunsPairOnTheJudgedQueries() {
        String qrels = shell.file("qrels.txt", "q1 0 d1 1", "q2 0 d1 1");
        String both = shell.file("a.txt", "q2 Q0 d1 1 1 t", "q1 Q0 d1 1 1 t");
        String stray = shell.file("b.txt", "q9 Q0 d1 1 1 t", "q1 Q0 d1 1 1 t");

        Shell.Outcome outcome = shell.json("compare", both, stray, "--qrels", qrels, "-m", "mrr");

        assertThat(outcome.number("systems", 1, "metrics", "mrr", "delta")).isEqualTo(-0.5);
        assertThat(outcome.out()).contains("unjudged-query");
        assertThat(shell.json("compare", both, both, "--qrels", qrels).out()).doesNotContain("unjudged-query");
    }

    @Test
    void rowsThatDoNotPairAreNamed() {
        String[] rows = Shell.randomRows(5, 1);
        String baseline = shell.file("a.jsonl", rows);
        rows[3] = rows[3].replace("'id': 3", "'id': 'stray'");

        shell.run("compare", baseline, shell.file("b.jsonl", rows)).assertRefused("do not pair", "id 3", "id stray");
    }
}

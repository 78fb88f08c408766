package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rows are right or wrong, so each error rate is a count by hand. */
class GatesTest {
    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void open() {
        shell = new Shell(folder);
    }

    @Test
    void aDropIsJudgedInTheMetricsDirectionAndMeetsItsLimitButForRounding() {
        String old = rows("old", i -> i < 10 ? "x" : "a");
        String worse = rows("new", i -> i < 40 ? "x" : "a");

        // In doubles, 0.4 - 0.1 is more than 0.3.
        assertThat(compare(old, worse, "--max-drop", "wer=0.3").status()).isZero();
        assertThat(compare(worse, old, "--max-drop", "wer=0").status()).isZero();
        Shell.Outcome failed = compare(old, worse, "--max-drop", "wer=0.29");
        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.at("gates", 0, "passed")).isEqualTo(false);
        assertThat(failed.err()).contains("gate failed:", "worse than the baseline by 0.3000");
    }

    @Test
    void aSignificantButSmallDropCanBeIgnored() {
        String old = rows("old", i -> "a");
        String worse = rows("new", i -> i < 10 ? "x" : "a");

        assertThat(compare(old, worse, "--fail-on-regression").status()).isEqualTo(1);
        assertThat(compare(old, worse, "--fail-on-regression", "--ignore-drop", "wer=0.1")
                        .status())
                .isZero();
        assertThat(compare(old, worse, "--fail-on-regression", "--ignore-drop", "wer=0.09")
                        .status())
                .isEqualTo(1);
    }

    @Test
    void aGroupThatFellCannotHideBehindOneThatRose() {
        String old = rows("old", i -> i % 2 == 0 ? "a" : "x");
        String swapped = rows("new", i -> i % 2 == 0 ? "x" : "a");

        assertThat(compare(old, swapped, "--fail-on-regression", "--by", "topic")
                        .status())
                .isZero();
        Shell.Outcome gated = compare(old, swapped, "--fail-on-regression", "--by", "topic", "--gate-groups");
        assertThat(gated.status()).isEqualTo(1);
        assertThat(gated.err()).contains("\"t0\"").doesNotContain("\"t1\"");
    }

    @Test
    void aCandidateThatLostItsRowsDoesNotPass() {
        String old = rows("old", i -> "a");
        String broken = shell.file(
                "new.jsonl",
                IntStream.range(0, 100)
                        .mapToObj(i -> "{'id': " + i + (i < 8 ? ", 'prediction': 'a'" : "") + ", 'reference': 'a'}")
                        .toArray(String[]::new));

        Shell.Outcome outcome = compare(old, broken, "--fail-on-regression", "--on-error", "skip");

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains("92 of the 100 rows");
        assertThat(compare(old, broken, "--fail-on-regression", "--on-error", "skip", "--max-lost", "0.92")
                        .status())
                .isZero();
        assertThat(compare(broken, old, "--fail-on-regression", "--on-error", "skip")
                        .status())
                .isZero();
        assertThat(shell.run("score", broken, "-m", "wer", "--on-error", "skip", "--max-lost", "0.91")
                        .status())
                .isEqualTo(1);
    }

    @Test
    void unpairedRowsFailOrCountAsLost() {
        String old = rows("old", i -> "a");
        String part = shell.file("new.jsonl", "{'id': 7, 'prediction': 'a', 'reference': 'a'}");

        compare(old, part).assertRefused("--unpaired skip");
        assertThat(compare(old, part, "--unpaired", "skip").number("rows")).isEqualTo(1);
        assertThat(compare(old, part, "--unpaired", "skip", "--fail-on-regression")
                        .status())
                .isEqualTo(1);
    }

    @Test
    void aGateThatCouldNotActIsRefused() {
        String old = rows("old", i -> "a");

        compare(old, old, "--max-drop", "bleu=1").assertRefused("\"bleu\"", "not in the report");
        compare(old, old, "--ignore-drop", "wer=1").assertRefused("--fail-on-regression");
        compare(old, old, "--max-drop", "wer=-1").assertRefused("minus sign");
        compare(old, old, "--max-drop", "wer=1", "--gate-groups").assertRefused("needs --by");
        compare(old, old, "--max-lost", "5").assertRefused("0.05");
    }

    @Test
    void tooManyGatedGroupsForAnyToBeSignificantAreRefused() {
        String many = shell.file(
                "many.jsonl",
                IntStream.range(0, 251)
                        .mapToObj(i -> "{'topic': " + i + ", 'prediction': 'a', 'reference': 'a'}")
                        .toArray(String[]::new));

        compare(many, many, many, "--fail-on-regression", "--by", "topic", "--gate-groups")
                .assertRefused("502 tests", "--max-drop");
    }

    @Test
    void aRowThatDominatesIsNamed() {
        String file = shell.file(
                "p.jsonl",
                IntStream.range(0, 40)
                        .mapToObj(i -> "{'logprobs': [-1.5, " + (i == 6 ? -900 : -1.5) + "]}")
                        .toArray(String[]::new));

        Shell.Outcome outcome = shell.json("score", file);

        assertThat(outcome.at("warnings", 0, "code")).isEqualTo("dominant-rows");
        assertThat(outcome.at("warnings", 0, "rows").toString()).isEqualTo("[7]");
    }

    @Test
    void tooFewClustersDrawTheWarningOfTooFewRows() {
        Shell.Outcome outcome =
                shell.json("score", rows("old", i -> i < 30 ? "x" : "a"), "-m", "wer", "--ci", "--cluster", "topic");

        assertThat(outcome.at("warnings", 0, "code")).isEqualTo("few-rows");
    }

    private String rows(String name, IntFunction<String> prediction) {
        return shell.file(
                name + ".jsonl",
                IntStream.range(0, 100)
                        .mapToObj(i -> "{'id': " + i + ", 'topic': 't" + i % 2 + "', 'prediction': '"
                                + prediction.apply(i) + "', 'reference': 'a'}")
                        .toArray(String[]::new));
    }

    private Shell.Outcome compare(String baseline, String other, String... flags) {
        return shell.json(Stream.concat(Stream.of("compare", baseline, other, "-m", "wer"), Stream.of(flags))
                .toArray(String[]::new));
    }
}

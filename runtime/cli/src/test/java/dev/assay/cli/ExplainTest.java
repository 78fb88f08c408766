package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplainTest {
    private Shell shell;

    @BeforeEach
    void open(@TempDir Path folder) {
        shell = new Shell(folder);
    }

    @Test
    void bleuShowsClippingAndTheBrevityPenalty() {
        String out = shell.run(
                        "explain",
                        "--prediction",
                        "the the the cat",
                        "--reference",
                        "the cat sat down here",
                        "-m",
                        "bleu")
                .out();

        assertThat(out).containsPattern("the +3 +1 +1").contains("0.7788");
    }

    @ParameterizedTest
    @CsvSource({"rouge2, a b +1 +1 +1", "rougeW:weight=2, a b +2 +4", "rougeS, a d +1 +1 +1", "rougeL, precision +3 +4"
    })
    void rougeShowsWhatItCounted(String spec, String line) {
        assertThat(shell.run("explain", "--prediction", "a b x d", "--reference", "a b c d", "-m", spec)
                        .out())
                .containsPattern(line);
    }

    @Test
    void chrfShowsTheSentenceAsWritten() {
        assertThat(shell.run(
                                "explain",
                                "--prediction",
                                "The boats are late.",
                                "--reference",
                                "A boat is late.",
                                "-m",
                                "chrf")
                        .out())
                .contains("The [boat]s are [late.]", "A [boat] is [late.]");
    }

    @Test
    void everyTokenOfALongRowIsShown() {
        String file = shell.file("long.jsonl", "{'probs': [" + "0.5,".repeat(99_999) + "0.25]}");

        assertThat(shell.run("explain", file, "--row", "1").out()).contains("#99999(1.00)", "#100000(2.00)");
    }

    @Test
    void aRowOfAFileIsExplained() {
        String file = shell.file(
                "rows.jsonl",
                "{'ranking': ['a'], 'relevant': ['a']}",
                "{'ranking': ['x', 'y', 'z'], 'relevant': ['z']}");

        assertThat(shell.run("explain", file, "--row", "2").out()).contains("The first hit is at rank 3.");
        shell.run("explain", file, "--row", "3").assertRefused("rows.jsonl");
    }
}

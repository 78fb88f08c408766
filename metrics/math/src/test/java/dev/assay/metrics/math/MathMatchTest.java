package dev.assay.metrics.math;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testkit.MetricContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class MathMatchTest extends MetricContract {
    MathMatchTest() {
        super(new MathMatch());
    }

    static List<String> pairs() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/pairs.txt")).stream()
                .filter(line -> line.contains(" ¦ "))
                .toList();
    }

    /** A vote among samples holds predictions against each other, so the sides must be alike. */
    @ParameterizedTest
    @MethodSource("pairs")
    void givesTheVerdictWhicheverSideIsTheReference(String line) {
        String[] cells = line.replace('¶', '\n').split(" ¦ ", -1);
        assertThat(score(cells[1], cells[2])).isEqualTo(Double.parseDouble(cells[0]));
        assertThat(score(cells[2], cells[1])).isEqualTo(Double.parseDouble(cells[0]));
    }

    @Test
    void anyReferenceWillDo() {
        assertThat(score("So \\boxed{0.5}", "\\oplus", "1/0", "\\frac12")).isOne();
    }

    @Test
    void twoTextsWithNoAnswerDoNotMatch() {
        assertThat(score("", "")).isZero();
        assertThat(score("<think>12", "<think>12")).isZero();
        assertThat(score("I cannot solve this.", "There is no way to tell.")).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
        So $\\boxed{1/2x}$.       ¦ 1/2x          ¦ 1 × (1/2) × x
        The answer is 5 cm.       ¦ 5 cm          ¦ 5 [cm]
        \\boxed{1 \\pm a}         ¦ 1 \\pm a      ¦ in any order: 1 + a or 1 + (-a)
        \\boxed{3 \\oplus 8}      ¦ 3 \\oplus 8   ¦ text only: it cannot be read from \\oplus 8
        \\boxed{2} or \\boxed{3}  ¦ ''            ¦ text only: it gives no answer
        I cannot solve this.      ¦ ''            ¦ text only: it gives no answer
        No idea.                  ¦ ''            ¦ text only: it gives no answer
        Do not know               ¦ ''            ¦ text only: it gives no answer
        """)
    void saysWhatItFoundAndHowItReadIt(String text, String found, String reading) {
        Answer answer = new AnswerReader().prediction(text);
        assertThat(answer.found()).isEqualTo(found);
        assertThat(answer.describe()).isEqualTo(reading);
    }

    @Test
    void readsUpToItsLimitsAndNoFurther() {
        assertThat(score(boxed("(".repeat(39) + "7" + ")".repeat(39)), "7")).isOne();
        assertThat(score(boxed("(".repeat(40) + "7" + ")".repeat(40)), "7")).isZero();
        assertThat(score(boxed("1+".repeat(499) + "10"), "509")).isOne();
        assertThat(score(boxed("1+".repeat(500) + "1"), "501")).isZero();
        assertThat(score(boxed("1+".repeat(500) + "1"), "1+".repeat(500) + "1")).isOne();
        assertThat(score("\\sum_{k=1}^{1000} k", "500500")).isOne();
        assertThat(score("\\sum_{k=1}^{1000000} k", "500000500000")).isZero();
    }

    @Test
    void aLongSolutionStillHasItsAnswer() {
        String working = "We add 3 and 4 to get $x = 7$.\n".repeat(10_000);
        assertThat(score(working + "So it is 12.", "12")).isOne();
        assertThat(score("\\boxed{12}" + working, "12")).isOne();
    }

    private double score(String prediction, String... references) {
        return scoreOf(row(prediction, List.of(references)), Map.of());
    }

    private static String boxed(String answer) {
        return "\\boxed{" + answer + "}";
    }
}

package dev.assay.internal.extract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.api.Cancellation;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RulesTest {
    static List<String> examples() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/answers.txt"));
    }

    /** A line is a rule, a text and its answer, worked out by hand. A pilcrow is a line feed. */
    @ParameterizedTest
    @MethodSource("examples")
    void findsTheAnswer(String line) {
        String[] cells = line.replace('¶', '\n').split(" ¦ ?", -1);
        assertThat(apply(cells[0], cells[1])).isEqualTo(cells[2]);
    }

    @Test
    void rulesApplyInOrder() {
        String text = "<think>\\boxed{1}</think> \\boxed{2 of 3}, not 4";
        assertThat(new Rules(List.of("after-think", "boxed", "last-number")).apply(text))
                .isEqualTo("3");
        assertThat(new Rules(List.of("last-number", "boxed")).apply(text)).isEmpty();
    }

    /** Quadratic time would take hours on these, and recursion would overflow the stack. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "1",
                ",000",
                "1.",
                "1/",
                "\\frac{1",
                "\\boxed",
                "\\boxed{",
                " ",
                "\n",
                "(",
                "*",
                "answer ",
                "answer: (",
                "A"
            })
    void takesAVeryLongRunInItsStride(String piece) {
        String run = "answer: 1" + piece.repeat(300_000 / piece.length());
        assertThat(apply("last-number", run + " so 7")).isEqualTo("7");
        assertThat(apply("choice", run + " x\nB")).hasSize(1);
        assertThat(apply("boxed", "\\boxed{7}" + run)).isEqualTo(piece.equals("\\boxed{") ? "" : "7");
        assertThat(apply("regex:(.*)*(.*)*!", run)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "last",
                "regex:",
                "regex:(",
                "regex:(?<=a)b",
                "regex:(a)\\1",
                "regex:((a{999}){999}){999}",
                "regex:(a{100}){100}",
                "regex:a{999}\\Q\\E{999}\\Q\\E{999}",
                "regex:(?i)\u1C80",
                "regex:(?si:[\\x{80}-\\x{FFFF}])",
                "regex:(?i)[a-\\\u4E00]",
                "regex:(?i)[\u4E00\\\\-\u4E00]"
            })
    void refusesARuleThatCannotWork(String rule) {
        assertThatThrownBy(() -> new Rules(List.of(rule))).isInstanceOf(UsageException.class);
    }

    @Test
    void theLargestPatternsWork() {
        assertThat(apply("regex:^.{0,1000}", "ab".repeat(600))).hasSize(1000);
        assertThat(apply("regex:(?:a?){1000}b", "aab")).isEqualTo("aab");
        assertThat(apply("regex:" + "(".repeat(499) + "a" + ")".repeat(499), "a"))
                .isEqualTo("a");
    }

    @Test
    void aLongSearchSeesACancel() {
        RuntimeException cancel = new IllegalStateException();
        Runnable signal = () -> {
            throw cancel;
        };
        assertThatThrownBy(() -> Cancellation.watch(signal, () -> apply("regex:(a|b)+c", "ab".repeat(5000))))
                .isSameAs(cancel);
    }

    private static String apply(String rule, String text) {
        return new Rules(List.of(rule)).apply(text);
    }
}

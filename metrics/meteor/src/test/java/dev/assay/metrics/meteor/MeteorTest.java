package dev.assay.metrics.meteor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.testkit.MetricContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MeteorTest extends MetricContract {
    MeteorTest() {
        super(new Meteor());
    }

    @Override
    protected List<Map<String, String>> options() {
        return List.of(
                Map.of("tokenize", "treebank"),
                Map.of("tokenize", "whitespace", "alpha", "1", "beta", "0", "gamma", "1"));
    }

    static List<String> golden() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/golden.tsv"));
    }

    @ParameterizedTest
    @MethodSource("golden")
    void equalsNltk(String line) {
        List<String> cells = List.of(line.replace("\\n", "\n").split("\t", -1));
        Map<String, ?> row = row(cells.get(3), cells.subList(4, cells.size()));
        List<Map<String, String>> options = List.of(
                Map.of(), Map.of("tokenize", "whitespace"), Map.of("alpha", "0.5", "beta", "0.2", "gamma", "0.9"));
        for (int i = 0; i < options.size(); i++) {
            assertThat(scoreOf(row, options.get(i))).isCloseTo(Double.parseDouble(cells.get(i)), within(1e-15));
        }
    }

    @Test
    void equalsItsNaiveTwin() {
        List<String> words = List.of(
                "the The a big large bigger car cars auto ran run running go went goes get got take make fast quick firm house home is be"
                        .split(" "));
        Chance chance = new Chance(5);
        Aligner aligner = new Aligner(WordNet.get());
        Formula formula = new Formula(0.9, 3, 0.5);
        for (int trial = 0; trial < 1000; trial++) {
            List<String> prediction = Tokenize.WHITESPACE.tokens(chance.text(words, 12, " "));
            List<String> reference = Tokenize.WHITESPACE.tokens(chance.text(words, 12, " "));
            assertThat(formula.score(aligner.align(aligner.words(prediction), aligner.words(reference))))
                    .as("%s against %s", prediction, reference)
                    .isCloseTo(NaiveMeteor.score(prediction, reference), within(1e-12));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {".", ". ", "\"", "a.)", "'", " ", "! )", "a-", "cannot-", "Mr. "})
    void takesAVeryLongRunInItsStride(String piece) {
        String text = "x" + piece.repeat(200_000);
        assertThat(scoreOf(row(text, List.of(text)), Map.of("gamma", "0"))).isOne();
    }
}

package dev.assay.metrics.chrf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.assay.api.UsageException;
import dev.assay.testkit.MetricContract;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class ChrfTest extends MetricContract {
    ChrfTest() {
        super(new Chrf());
    }

    @Override
    protected List<Map<String, String>> options() {
        return List.of(
                Map.of(),
                parseOptions("word_order=2 lowercase=true whitespace=true"),
                parseOptions("char_order=0 word_order=1 beta=0.5 eps_smoothing=true"));
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/chrf.csv")
    void equalsSacreBleu(String options, double score, String prediction, String references) {
        assertThat(scoreOf(row(prediction, List.of(references.split("\\|", -1))), parseOptions(options)))
                .isCloseTo(score, within(1e-10));
    }

    @Test
    void scoresTwentyThousandWords() {
        // Precision is 1 and recall 1/2, so F2 is 5 x 1/2 over 4 + 1/2.
        Map<String, ?> row = row("gull ".repeat(20_000), List.of("gull ".repeat(40_000)));
        assertThat(scoreOf(row, parseOptions("char_order=1 word_order=1"))).isCloseTo(100 * 2.5 / 4.5, within(1e-10));
    }

    @Test
    void tellsApartMoreCharactersThanAreRemembered() {
        String first = new String(IntStream.range(0x20000, 0x22000).toArray(), 0, 0x2000);
        String overlapping = new String(IntStream.range(0x21000, 0x23000).toArray(), 0, 0x2000);
        assertThat(scoreOf(row(first, List.of(overlapping)), parseOptions("char_order=1")))
                .isCloseTo(50, within(1e-10));
    }

    @Test
    void refusesToCountNothing() {
        assertThatThrownBy(() -> scoreOf(row("a", List.of("a")), parseOptions("char_order=0")))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("both 0");
    }

    private static Map<String, String> parseOptions(String options) {
        return Stream.of(options.split(" ", -1))
                .filter(pair -> !pair.isEmpty())
                .map(pair -> pair.split("=", -1))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }
}

package dev.assay.metrics.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.assay.api.BadRowException;
import dev.assay.testkit.MetricContract;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class WerTest extends MetricContract {
    WerTest() {
        super(new Wer());
    }

    @Override
    protected List<Map<String, String>> options() {
        return List.of(Map.of(), Map.of("lowercase", "true"));
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/wer.csv")
    void equalsJiwer(String options, double score, String prediction, String references) {
        assertThat(scoreOf(row(prediction, List.of(references.split("\\|", -1))), Samples.options(options)))
                .isCloseTo(score, within(1e-10));
    }

    @Test
    void refusesATextPastItsLimit() {
        assertThatThrownBy(() -> scoreOf(row("x", List.of("x ".repeat(300_000 + 1))), Map.of()))
                .isInstanceOf(BadRowException.class)
                .hasMessageContaining("wer takes at most 300,000");
    }
}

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

class TerTest extends MetricContract {
    TerTest() {
        super(new Ter());
    }

    @Override
    protected List<Map<String, String>> options() {
        return List.of(
                Map.of("asian_support", "false"),
                Samples.options("normalized=true asian_support=true"),
                Samples.options("no_punct=true case_sensitive=true asian_support=false"));
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/ter.csv")
    void equalsSacreBleu(String options, double score, String prediction, String references) {
        assertThat(scoreOf(
                        row(prediction, List.of(references.split("\\|", -1))),
                        Samples.options(
                                options.contains("asian") ? options : (options + " asian_support=false").strip())))
                .isCloseTo(score, within(1e-10));
    }

    @Test
    void refusesATextPastItsLimit() {
        assertThatThrownBy(() -> scoreOf(row("x", List.of("x ".repeat(25_000 + 1))), Map.of()))
                .isInstanceOf(BadRowException.class)
                .hasMessageContaining("ter takes at most 25,000");
    }
}

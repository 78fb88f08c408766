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
import org.junit.jupiter.params.provider.ValueSource;

class WerTest extends MetricContract {
    WerTest() {
        super(new Wer());
    }

    @Override
    protected List<Map<String, String>> options() {
        return List.of(
                Map.of("compat", "none"),
                Samples.options("compat=jiwer lowercase=true"),
                Samples.options("compat=none normalize=basic"));
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/wer.csv")
    void equalsJiwer(String options, double score, String prediction, String references) {
        assertThat(scoreOf(
                        row(prediction, List.of(references.split("\\|", -1))),
                        Samples.options((options + " compat=jiwer").strip())))
                .isCloseTo(score, within(1e-10));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\t", "\n", "\u00A0", "\u3000", " \r\n"})
    void anyWhitespaceSeparatesWords(String space) {
        assertThat(scoreOf(row("thanks for calling", List.of("thanks" + space + "for waiting")), Map.of()))
                .isEqualTo(1.0 / 3);
    }

    @Test
    void takesChineseOnlyOnceItIsCutIntoWords() {
        assertThat(scoreOf(row("渡轮 九点 离开 码头", List.of("渡轮 十点 离开 码头")), Map.of()))
                .isEqualTo(0.25);
        assertThatThrownBy(() -> scoreOf(row("渡轮九点离开码头", List.of("渡轮十点离开码头")), Map.of()))
                .hasMessageContaining("Use cer");
    }

    @Test
    void refusesATextPastItsLimit() {
        assertThatThrownBy(() -> scoreOf(row("x", List.of("x ".repeat(300_000 + 1))), Map.of()))
                .isInstanceOf(BadRowException.class)
                .hasMessageContaining("wer takes at most 300,000");
    }
}

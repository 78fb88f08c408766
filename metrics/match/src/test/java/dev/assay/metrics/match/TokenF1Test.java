package dev.assay.metrics.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.testkit.MetricContract;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class TokenF1Test extends MetricContract {
    TokenF1Test() {
        super(new TokenF1());
    }

    @Override
    protected List<Map<String, String>> options() {
        return List.of(Map.of(), Map.of("normalize", "squad"), Map.of("normalize", "none"));
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/token_f1.csv")
    void equalsSquad(double score, String prediction, String references) {
        assertThat(scoreOf(row(prediction, List.of(references.split("\\|", -1))), Map.of("normalize", "squad")))
                .isCloseTo(score, within(1e-10));
    }

    @Test
    void keepsCaseAndArticlesWithoutNormalising() {
        assertThat(scoreOf(row("the North pier", List.of("the north pier now")), Map.of("normalize", "none")))
                .isEqualTo(4.0 / 7);
    }

    @Test
    void clipsTwentyThousandWords() {
        assertThat(scoreOf(row("gull ".repeat(20_000), List.of("gull tern ".repeat(10_000))), Map.of()))
                .isEqualTo(0.5);
    }
}

package dev.assay.metrics.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.testkit.MetricContract;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class ExactMatchTest extends MetricContract {
    ExactMatchTest() {
        super(new ExactMatch());
    }

    @Override
    protected List<Map<String, String>> options() {
        return List.of(Map.of(), Map.of("normalize", "squad"), Map.of("normalize", "none"));
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/exact_match.csv")
    void equalsSquad(double score, String prediction, String references) {
        assertThat(scoreOf(row(prediction, List.of(references.split("\\|", -1))), Map.of("normalize", "squad")))
                .isCloseTo(score, within(1e-10));
    }

    @Test
    void comparesEveryCharacterWithoutNormalising() {
        Map<String, String> none = Map.of("normalize", "none");
        assertThat(scoreOf(row("north pier", List.of("North pier", "north  pier", "north pier ")), none))
                .isZero();
        assertThat(scoreOf(row("north pier", List.of("North pier", "north pier")), none))
                .isOne();
    }
}

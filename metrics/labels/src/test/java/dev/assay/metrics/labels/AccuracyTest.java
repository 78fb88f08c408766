package dev.assay.metrics.labels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.testkit.MetricContract;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccuracyTest extends MetricContract {
    AccuracyTest() {
        super(new Accuracy());
    }

    static Map<String, ?> labelled(String prediction, List<String> references) {
        return Map.of(
                "prediction",
                prediction.split(" ", -1)[0],
                "references",
                references.get(0).split(" ", -1)[0]);
    }

    @Override
    protected Map<String, ?> row(String prediction, List<String> references) {
        return labelled(prediction, references);
    }

    @ParameterizedTest
    @CsvSource({
        "' BILLING\u00A0', billing, 1",
        "STRASSE, straße, 1",
        "cafe\u0301, café, 1",
        "1.0, 1, 1",
        "1.10, 1.1, 0",
        "billing., billing, 0",
        "C#, C++, 0",
        "'', a, 0"
    })
    void ignoresOnlyCaseOuterSpacesAndHowALabelWasSaved(String prediction, String reference, double score) {
        assertThat(scoreOf(Map.of("prediction", prediction, "references", reference), Map.of()))
                .isEqualTo(score);
    }

    @Test
    void aRowNeedsExactlyOneShortLabel() {
        assertThat(scoreOf(Map.of("prediction", "", "references", ""), Map.of()))
                .isNaN();
        assertThatThrownBy(() -> scoreOf(Map.of("prediction", "a", "references", List.of("a", "b")), Map.of()))
                .hasMessageContaining("several labels");
        assertThatThrownBy(() -> scoreOf(Map.of("prediction", "a", "references", "a".repeat(201)), Map.of()))
                .hasMessageContaining("limit of 200");
    }
}

package dev.assay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LibraryTest {
    private static final List<Map<String, String>> ROWS = List.of(
            Map.of("said", "the cat sat", "reference", "the cat lay", "kind", "x"),
            Map.of("said", "a dog", "reference", "a dog", "kind", "y"));

    @Test
    void scoresAListOfRows() {
        Report report = Assay.metrics("rouge1")
                .column("prediction", "said")
                .by("kind")
                .withIntervals()
                .score(ROWS);

        assertThat(report.score("rouge1")).isCloseTo((2 / 3.0 + 1) / 2, within(1e-12));
        assertThat(report.groups().get("y").metrics().get("rouge1").score()).isEqualTo(1);
        assertThat(report.metrics().get("rouge1").ci95().orElseThrow().high()).isEqualTo(1);
    }

    @Test
    void aBadRowIsAnExceptionThatKnowsItsNumber() {
        assertThatThrownBy(() -> Assay.metrics("rouge1").score(ROWS))
                .isInstanceOfSatisfying(
                        InputException.class, e -> assertThat(e.row()).hasValue(1));
    }
}

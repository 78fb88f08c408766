package dev.assay.metrics.classifier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.assay.Assay;
import dev.assay.Report;
import dev.assay.metrics.support.Golden;
import dev.assay.metrics.support.Working;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EntailmentTest {
    private static final String MODEL = "model=" + ClassificationTest.TINY + "roberta";
    private static final String SPEC = "entailment:" + MODEL;

    static Stream<Golden> golden() throws IOException {
        return Golden.all().filter(golden -> !golden.options().contains("pair="));
    }

    @ParameterizedTest
    @MethodSource("golden")
    void equalsTransformers(Golden golden) {
        golden.compare("entailment", (actual, expected) -> assertThat(actual).isCloseTo(expected, within(1e-5)));
    }

    @Test
    void anEmptyContextIsUndefinedAndAnEmptyPredictionIsZero() {
        Report report = Assay.metrics(SPEC)
                .score(List.of(
                        row("Rain.", ""),
                        row("Rain.", List.of()),
                        row("Rain.", List.of(" ", "\u00a0")),
                        row(" ", "Rain.")));

        assertThat(report.score("entailment")).isZero();
        assertThat(report.warnings().stream().map(warning -> warning.code() + warning.rows()))
                .contains("empty-context[1, 2, 3]", "no-sentence[4]");
    }

    @Test
    void findsTheContextUnderRagasNames() {
        List<String> context = List.of("It will rain.", "They sell tea.");
        Map<String, Object> ragas = Map.of("user_input", "Well?", "response", "Rain.", "retrieved_contexts", context);

        assertThat(score(SPEC, ragas)).isEqualTo(score(SPEC, row("Rain.", context)));
    }

    @Test
    void explainsEachSentenceWithItsBestPassageLeastSupportedFirst() {
        String log = IntStream.range(0, 40)
                .mapToObj(day -> "On day " + day + " it rained.")
                .collect(Collectors.joining(" "));
        Map<String, Object> row = row("Rain is due. The café sells tea. It is shut.", List.of(log, "They sell tea."));
        Working working = Working.of(SPEC, row);
        List<List<Object>> table = working.tables.get(0);

        assertThat(table).hasSize(3).isSortedAccordingTo(Comparator.comparing(line -> (Double) line.get(1)));
        assertThat(table.stream().mapToDouble(line -> (Double) line.get(1)).sum() / 3)
                .isCloseTo(score(SPEC, row), within(1e-6));
        for (List<Object> line : table) {
            Map<String, Object> pair = row((String) line.get(0), working.texts.get((Integer) line.get(2) - 1));
            Report alone = Assay.metrics("classifier:label=entailment,pair=context," + MODEL)
                    .score(List.of(pair));
            assertThat(alone.score("classifier")).isCloseTo((Double) line.get(1), within(1e-6));
            assertThat(alone.warnings()).as("nothing was cut").isEmpty();
        }
    }

    @Test
    void refusesAModelThatIsNotForEntailment() {
        String other = "entailment:model=" + ClassificationTest.TINY;

        assertThatThrownBy(() -> score(other + "distilbert", row("a", "b")))
                .hasMessageContaining("no label \"entailment\"");
        assertThatThrownBy(() -> score(other + "deberta,label=LABEL_0", row("a", "b")))
                .hasMessageContaining("no probabilities");
    }

    private static double score(String spec, Map<String, Object> row) {
        return Assay.metrics(spec).score(List.of(row)).score("entailment");
    }

    private static Map<String, Object> row(String prediction, Object context) {
        return Map.of("prediction", prediction, "context", context);
    }
}

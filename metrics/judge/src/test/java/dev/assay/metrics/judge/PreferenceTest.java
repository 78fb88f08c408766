package dev.assay.metrics.judge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Input;
import dev.assay.InputException;
import dev.assay.Report;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Here a prediction is two digits: the grade to give when it comes first, and the grade when it comes second. */
class PreferenceTest extends JudgeFixture {
    private static final String SPEC = "judge:model=m,rubric=preference";

    @BeforeEach
    void gradeByPosition() {
        endpoint.script = call -> {
            String first = (String) call.row().get("answer_a");
            String second = (String) call.row().get("answer_b");
            char grade = first.equals("at nine") ? second.charAt(1) : first.charAt(0);
            call.say("{\"reason\": \"a " + grade + ".\", \"score\": " + grade + "}");
        };
    }

    @ParameterizedTest
    @CsvSource({"51,1,0", "42,1,0", "15,0,0", "33,0.5,0", "55,0.5,1", "11,0.5,1", "53,0.5,1", "35,0.5,1"})
    void aWinOrALossNeedsBothOrders(String grades, double score, double flipped) {
        Report report = score(SPEC, rows(grades));

        assertThat(report.score("judge")).isEqualTo(score);
        assertThat(report.score("judge.flipped")).isEqualTo(flipped);
        assertThat(report.score("judge.prompt_tokens")).isEqualTo(200);
    }

    @Test
    void aRowWithOneFailedOrderIsUndefined() {
        Report report = score(SPEC, rows("51", "59", "91"));

        assertThat(column(report, "judge")).containsExactly(1, null, null);
        assertThat(column(report, "judge.reason").get(0)).isEqualTo("As answer_a: a 5. As answer_b: a 1.");
        assertThat(warnings(report)).containsExactly("judge-out-of-range[2, 3]");
        assertThat(endpoint.calls).hasSize(5);
    }

    @Test
    void theJudgeSeesTheQuestionButNotWhichAnswerIsTheReference() {
        score(SPEC, Input.rows(List.of(Map.of("prediction", "51", "reference", "at nine", "prompt", "When?"))));

        assertThat(endpoint.calls)
                .extracting(call -> call.message(1))
                .containsExactly(
                        "{\"prompt\":\"When?\",\"answer_a\":\"51\",\"answer_b\":\"at nine\"}",
                        "{\"prompt\":\"When?\",\"answer_a\":\"at nine\",\"answer_b\":\"51\"}");
        assertThat(endpoint.calls.get(0).message(0)).doesNotContain("\"reference", "prediction");
    }

    @Test
    void refusesSeveralReferences() {
        Input row = Input.rows(List.of(Map.of("prediction", "51", "references", List.of("nine", "9"))));

        assertThatThrownBy(() -> score(SPEC, row))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("2 references");
        assertThat(endpoint.calls).isEmpty();
    }
}

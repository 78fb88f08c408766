package dev.assay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
    FLAGS  | Use --column prediction=said.     | Use --column prediction=said.
    JAVA   | Use --column prediction=said.     | Use column("prediction", "said").
    JSON   | Use --column prediction=said.     | Use "columns": {"prediction": "said"}.
    PYTHON | Use --column prediction=said.     | Use columns={"prediction": "said"}.
    JAVA   | Or use --on-error skip.           | Or use Request.Builder.onError(SKIP).
    PYTHON | Or use --on-error skip.           | Or use on_error="skip".
    JSON   | --gate-groups needs --by and more | "gate_groups" needs "by" and more
    PYTHON | Give --max-lost 0.1, or less      | Give max_lost=0.1, or less
    JSON   | It says "--by" and --unknown x    | It says "--by" and --unknown x
    """)
    void aRemedyIsInTheCallersTerms(Terms terms, String written, String expected) {
        assertThat(new Wording(terms, null).apply(written)).isEqualTo(expected);
    }

    @Test
    void anEngineWordsItsErrorsAndGates() {
        try (Engine engine = Engine.builder()
                .metric(new ScriptedMetric("x"))
                .terms(Terms.PYTHON)
                .build()) {
            Evaluator evaluator =
                    engine.open(Request.builder().metrics("x").failUnder("x", 9).build());

            assertThatThrownBy(() -> evaluator.score(Input.rows(List.of(Map.of("y", 1)))))
                    .hasMessageContaining("columns={")
                    .hasMessageNotContaining("--");
            assertThat(evaluator
                            .score(Input.rows(ScriptedMetric.rows(1)))
                            .gates()
                            .get(0)
                            .message())
                    .endsWith("(fail_under).");
        }
    }
}

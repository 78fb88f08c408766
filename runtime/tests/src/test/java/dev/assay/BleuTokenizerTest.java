package dev.assay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.api.UsageException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** With no tokeniser named, BLEU has one for the whole run, which suits the references, or it refuses. */
class BleuTokenizerTest {
    private static final Map<String, String> ENGLISH =
            row("it's the 9.30 ferry, &amp; late", "it's the 9.30 boat, & late");
    private static final Map<String, String> CHINESE = row("渡轮九点从北码头出发。", "渡轮九点离开北码头。");
    private static final Map<String, String> JAPANESE = row("フェリーは九時に出ます。", "フェリーは九時に出発します。");
    private static final Map<String, String> THAI = row("เรือออกเก้าโมง", "เรือออกตอนเก้าโมง");
    private static final Engine ENGINE = Engine.builder().build();
    private static final Evaluator BLEU = open("bleu");

    @AfterAll
    static void close() {
        ENGINE.close();
    }

    @Test
    void theReferencesChooseAndTheSignatureRecords() {
        assertThat(bleu(BLEU, List.of(CHINESE, ENGLISH, CHINESE)))
                .isEqualTo(bleu(open("bleu:tokenize=zh"), List.of(CHINESE, ENGLISH, CHINESE)));
        assertThat(bleu(BLEU, List.of(THAI))).contains("tokenize=char");
        assertThat(bleu(BLEU, List.of(row("渡轮九点从北码头出发。", "The ferry to 北京 is late"))))
                .contains("tokenize=13a");
    }

    @Test
    void aLateRowInAnotherScriptIsRefusedEvenWhereBadRowsAreSkipped() {
        for (Map<String, String> first : List.of(ENGLISH, CHINESE, THAI)) {
            List<Map<String, String>> rows = new ArrayList<>(Collections.nCopies(700, first));
            rows.add(JAPANESE);

            assertThatThrownBy(() -> bleu(
                            ENGINE.open(Request.builder()
                                    .metrics("bleu")
                                    .onError(Request.Action.SKIP)
                                    .build()),
                            rows))
                    .isInstanceOf(UsageException.class)
                    .hasMessageContaining("フェリー", "bleu:tokenize=");
        }
    }

    @Test
    void noOrderOfTheRowsGivesAnotherScore() {
        List<Map<String, String>> rows = new ArrayList<>(Collections.nCopies(70, ENGLISH));
        rows.addAll(Collections.nCopies(70, CHINESE));
        Set<String> outcomes = new HashSet<>();
        for (int seed = 0; seed < 20; seed++) {
            try {
                outcomes.add(bleu(BLEU, rows));
            } catch (UsageException e) {
                outcomes.add("refused");
            }
            Collections.shuffle(rows, new Random(seed));
        }

        assertThat(outcomes).containsExactlyInAnyOrder("refused", bleu(open("bleu:tokenize=zh"), rows));
    }

    @Test
    void partsAddUpThoughSomeAreEmpty() {
        Partial none = BLEU.tally(input(List.of()));
        Partial sum = none.plus(BLEU.tally(input(List.of(CHINESE)))).plus(none);

        assertThat(describe(BLEU.report(Partial.fromBytes(sum.toBytes())))).isEqualTo(bleu(BLEU, List.of(CHINESE)));
        assertThatThrownBy(() -> sum.plus(BLEU.tally(input(List.of(ENGLISH))))).hasMessageContaining("tokenize=zh");
        assertThatThrownBy(() -> open("bleu:tokenize=13a").report(sum)).hasMessageContaining("other metrics");
        assertThatThrownBy(() -> BLEU.report(open("bleu:lowercase=true").tally(input(List.of(ENGLISH)))))
                .hasMessageContaining("other metrics");
    }

    @Test
    void aSurveyGivesEveryPartOneTokeniser() {
        List<Map<String, String>> chinese = List.of(CHINESE, CHINESE);
        Survey survey = BLEU.survey(input(chinese)).plus(BLEU.survey(input(List.of(ENGLISH))));
        Evaluator parts = ENGINE.open(Request.builder().metrics("bleu").build(), Survey.fromBytes(survey.toBytes()));

        assertThat(describe(parts.report(parts.tally(input(chinese)).plus(parts.tally(input(List.of(ENGLISH)))))))
                .isEqualTo(bleu(BLEU, List.of(CHINESE, CHINESE, ENGLISH)));
    }

    @Test
    void oneRowAndOnePairScoreAsAFileOfThatRowDoes() {
        double chinese = open("bleu:tokenize=zh").scoreRow(CHINESE).score("bleu");
        double english = open("bleu:tokenize=13a").scoreRow(ENGLISH).score("bleu");

        assertThat(List.of(ENGLISH, CHINESE, ENGLISH))
                .map(row -> BLEU.scoreRow(row).score("bleu"))
                .containsExactly(english, chinese, english);
        assertThat(BLEU.pairwise(List.of(CHINESE.get("prediction")), List.of(CHINESE.get("references")))[0])
                .containsExactly(chinese);
    }

    private static Evaluator open(String spec) {
        return ENGINE.open(Request.builder().metrics(spec).build());
    }

    private static String bleu(Evaluator evaluator, List<Map<String, String>> rows) {
        return describe(evaluator.score(input(rows)));
    }

    private static String describe(Report report) {
        return report.score("bleu") + " " + report.metrics().get("bleu").signature();
    }

    private static Input input(List<Map<String, String>> rows) {
        return Input.rows(rows);
    }

    private static Map<String, String> row(String prediction, String reference) {
        return Map.of("prediction", prediction, "references", reference);
    }
}

package dev.assay.metrics.labels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.assay.Difference;
import dev.assay.Engine;
import dev.assay.Evaluator;
import dev.assay.Format;
import dev.assay.Input;
import dev.assay.Partial;
import dev.assay.Report;
import dev.assay.Request;
import dev.assay.testkit.MetricContract;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Figures of 16 digits are scikit-learn 1.9.1's, with {@code labels} set to those of the references. */
class MacroF1Test extends MetricContract {
    private static final double ROUNDING = 1e-14;

    private final Request.Builder request = Request.builder().metrics("accuracy", "macro_f1");

    MacroF1Test() {
        super(new MacroF1());
    }

    @Override
    protected Map<String, ?> row(String prediction, List<String> references) {
        return AccuracyTest.labelled(prediction, references);
    }

    @ParameterizedTest
    @CsvSource({
        "300,0.7933333333333333,0.8010017373070223,0.8686970680290895,0.8157137943731652",
        "12000,0.7815,0.7902897861264294,0.8611176571508832,0.8048432524594954"
    })
    void equalsScikitLearn(int count, double accuracy, double precision, double recall, double f1) {
        Report report = score(guessing(count, 4));

        assertThat(report.score("accuracy")).isCloseTo(accuracy, within(ROUNDING));
        assertThat(report.score("macro_f1")).isCloseTo(f1, within(ROUNDING));
        assertThat(report.score("macro_f1.precision")).isCloseTo(precision, within(ROUNDING));
        assertThat(report.score("macro_f1.recall")).isCloseTo(recall, within(ROUNDING));
    }

    @Test
    void aGroupAveragesOverItsOwnLabels() {
        request.by("half");

        Report.Group even = score(guessing(300, 4)).groups().get("0");

        assertThat(even.metrics().get("macro_f1").score()).isCloseTo(0.6897144132083891, within(ROUNDING));
    }

    /** The first part is one row, so it knows one label. Past 10,000 rows, the sample for intervals is in buckets. */
    @ParameterizedTest
    @CsvSource({"300,true,''", "300,false,''", "300,false,question", "12000,true,''", "12000,false,question"})
    void storedPartsAddUpToTheSameReport(int count, boolean placed, String cluster) {
        List<Map<String, Object>> rows = guessing(count, 3);
        request.by("half").ci(true).cluster(cluster.isEmpty() ? null : cluster);
        request.threads(1);
        String whole = score(rows).toJson();
        request.threads(3);

        Report added = with(evaluator -> {
            int[] cuts = {0, 1, 20, count};
            List<Partial> parts = new ArrayList<>();
            for (int i = 1; i < cuts.length; i++) {
                Input part = Input.rows(rows.subList(cuts[i - 1], cuts[i]));
                parts.add(Partial.fromBytes(
                        (placed ? evaluator.tally(part, cuts[i - 1] + 1, 1, null) : evaluator.tally(part)).toBytes()));
            }
            return evaluator.report(parts.stream().reduce(Partial::plus).orElseThrow());
        });

        assertThat(added.toJson()).isEqualTo(whole);
    }

    @Test
    void anyTextCanBeAStoredLabel() {
        List<String> labels = List.of("a b", "1:a", "a;b,c=d", "%2B+", "항구\n🚢");
        List<Map<String, Object>> rows = rows(25, i -> pair(labels.get(i / 5), labels.get(i % 5)));

        Report report = with(evaluator -> evaluator.report(
                Partial.fromBytes(evaluator.tally(Input.rows(rows)).toBytes())));

        assertThat(report.score("macro_f1")).isCloseTo(0.2, within(ROUNDING));
    }

    /** Both systems get 60 of 3,000 rows wrong, but the second's are all the rows of the rare label. */
    @Test
    void aComparisonSeesALostLabelThatAccuracyMisses() {
        IntFunction<String> truth = i -> i < 60 ? "rare" : "common";
        Input before = Input.rows(rows(3000, i -> pair(i >= 60 && i < 120 ? "?" : truth.apply(i), truth.apply(i))));
        Input after = Input.rows(rows(3000, i -> pair(i < 60 ? "?" : "common", truth.apply(i))));

        Map<String, Difference> differences = with(evaluator ->
                        evaluator.compare(List.of(before.named("before"), after.named("after"))))
                .systems()
                .get(1)
                .differences();

        double delta = 0.5 - (1 + 2.0 * 2880 / (2880 + 2940)) / 2;
        assertThat(differences.get("accuracy").pValue()).isEqualTo(1);
        assertThat(differences.get("macro_f1").delta()).isCloseTo(delta, within(ROUNDING));
        assertThat(differences.get("macro_f1").isWorse()).isTrue();
        assertThat(differences.get("macro_f1").ci95().low()).isBetween(delta - 0.01, delta);
    }

    /** The F1 of the labels is 1 and 0.8, so the score is a whole number of rows in a thousand only by chance. */
    @Test
    void theIntervalRestsOnTheRareLabel() {
        request.ci(true);

        Report report =
                score(rows(1000, i -> pair(i < 4 ? "?" : i < 12 ? "rare" : "common", i < 12 ? "rare" : "common")));

        assertThat(report.score("macro_f1")).isCloseTo(0.9, within(ROUNDING));
        // Four rows more or fewer of twelve would move it by over 0.1. Wilson's interval on 1,000 rows starts at 0.88.
        assertThat(report.metrics().get("macro_f1").ci95().orElseThrow().low()).isBetween(0.7, 0.82);
    }

    /** The counts are those of scikit-learn's confusion_matrix, with its last two columns, which are no labels, added up. */
    @Test
    void thePageAndTheJsonShowEachLabelAndTheConfusion() {
        request.html(true);

        Report report = score(guessing(300, 3));

        assertThat(report.toJson().replaceAll("\\s", "").replaceAll("\\.0\\b", ""))
                .contains("\"rows\":[[\"5\",14,0.4375,0.5,0.466666666666666")
                .contains("\"values\":[62,5,5,5,5,4,10,2,62,3,0,2,0,2,4,2,47,2,5,2,6,");
        assertThat(report.render(Format.HTML))
                .containsOnlyOnce("Confusion: ")
                .contains("(no label)", "<b>47</b>", "0.4375");
    }

    @Test
    void manyLabelsGetTheirCommonestConfusionsAsText() {
        request.html(true);

        Report report = score(rows(62, i -> pair(i % 31 == 7 ? "<i>" : "" + i % 31, "" + i % 31)));

        assertThat(report.render(Format.HTML))
                .contains("Commonest confusions", "&#60;i&#62;")
                .doesNotContain("<i>", "Confusion: ");
    }

    @Test
    void warnsWhereTheSidesSpellTheirLabelsDifferently() {
        assertThat(score(rows(4, i -> pair(i % 2 == 0 ? "no" : "yes", "" + i % 2)))
                        .warnings())
                .extracting(Report.Warning::code)
                .contains("unknown-labels");
        assertThat(score(guessing(300, 4)).warnings()).isEmpty();
    }

    @Test
    void refusesMoreLabelsThanItsLimit() {
        assertThat(score(rows(500, i -> pair("7", "" + i))).score("macro_f1"))
                .isCloseTo(2.0 / 501 / 500, within(ROUNDING));
        assertThatThrownBy(() -> score(rows(501, i -> pair("7", "" + i)))).hasMessageContaining("limit of 500");
        assertThatThrownBy(() -> score(rows(100_001, i -> pair("guess " + i, "7"))))
                .hasMessageContaining("limit of 200,000");
    }

    /** Six labels of uneven size. Every so often, the prediction is a guess among eight. */
    private static List<Map<String, Object>> guessing(int count, int every) {
        return rows(count, i -> {
            int label = (i * i + i / 3) % 11 / 2 % (i % 2 == 1 ? 6 : 3);
            int prediction = i % every == 0 ? i / every % 8 : label;
            return Map.of(
                    "prediction",
                    prediction,
                    "reference",
                    label,
                    "half",
                    i % 2,
                    "question",
                    i % 11_000 / (count < 1000 ? 3 : 1));
        });
    }

    private static Map<String, Object> pair(String prediction, String reference) {
        return Map.of("prediction", prediction, "reference", reference);
    }

    private static List<Map<String, Object>> rows(int count, IntFunction<Map<String, Object>> row) {
        return IntStream.range(0, count).mapToObj(row).toList();
    }

    private Report score(List<Map<String, Object>> rows) {
        return with(evaluator -> evaluator.score(Input.rows(rows)));
    }

    private <T> T with(Function<Evaluator, T> work) {
        try (Engine engine = Engine.builder().build()) {
            return work.apply(engine.open(request.build()));
        }
    }
}

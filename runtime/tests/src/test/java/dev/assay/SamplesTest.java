package dev.assay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.assay.api.UsageException;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SamplesTest {
    private final ScriptedMetric scripted = new ScriptedMetric("scripted");
    private final Engine engine = Engine.builder().metric(scripted).build();
    private final Random random = new Random(26);

    @AfterEach
    void close() {
        engine.close();
    }

    /** The naive twin: every way to pick K of a question's samples. */
    @Test
    void passAtKIsTheShareOfAllPicksThatHoldARightSample() {
        for (int trial = 0; trial < 40; trial++) {
            int samples = 1 + random.nextInt(8);
            int k = 1 + random.nextInt(samples);
            int right = random.nextInt(1 << samples);
            List<Map<String, Object>> rows = new ArrayList<>();
            double picks = 0;
            double any = 0;
            double all = 0;
            for (int i = 0; i < samples; i++) {
                rows.add(Map.of("id", "q", "ok", (right >> i) & 1));
            }
            for (int pick = 0; pick < (1 << samples); pick++) {
                if (Integer.bitCount(pick) == k) {
                    picks++;
                    any += (pick & right) != 0 ? 1 : 0;
                    all += (pick & right) == pick ? 1 : 0;
                }
            }
            assertThat(score("value:field=ok,samples=pass@" + k, rows)).isCloseTo(any / picks, within(1e-12));
            assertThat(score("value:field=ok,samples=pass^" + k, rows)).isCloseTo(all / picks, within(1e-12));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            exact_match   | 3 | paris | Paris.;the paris;Lyon                         | 1
            exact_match   | 3 | paris | Lyon;Lyon;Paris;Paris;Paris                   | 0
            exact_match   | 4 | paris | ; ;;Paris                                     | 1
            exact_match   | 2 | paris | ;                                             | 0
            exact_match   | 4 | paris | Lyon;Nice;Paris;Metz                          | 0.25
            numeric_match | 4 | 0.5   | 1/2;3;0.50;4                                  | 1
            numeric_match | 3 | 2     | no idea;no idea;2                             | 1
            math          | 4 | 1/2   | So \\boxed{0.5}.;It is $\\frac12$.;3;4        | 1
            math          | 3 | 6     | I cannot say.;I cannot say.;\\boxed{6}        | 1
            json_match    | 3 | [1]   | [2];[ 1 ];[1.0]                               | 1
            accuracy      | 4 | cat   | Cat;dog;cat;DOG                               | 0.5
            """)
    void theFirstAnswersVoteByTheMetricsOwnEquality(String id, int k, String gold, String answers, double credit) {
        List<String> samples = List.of(answers.split(";", -1));
        String spec = id + ":samples=maj@" + k;

        assertThat(score(spec, List.of(Map.of("prediction", samples, "reference", gold))))
                .isEqualTo(credit);
        assertThat(score(
                        spec,
                        samples.stream().map(text -> sample(1, text, gold)).toList()))
                .isEqualTo(credit);
    }

    @Test
    void rowsAndListsGiveTheSameIntervalOverQuestions() {
        List<Map<String, Object>> rows = new ArrayList<>();
        List<Map<String, Object>> lists = new ArrayList<>();
        for (int question = 0; question < 40; question++) {
            List<String> answers = Collections.nCopies(5, question < 30 ? "yes" : "no");
            lists.add(Map.of("prediction", answers, "reference", "yes"));
            for (String answer : answers) {
                rows.add(sample(question, answer, "yes"));
            }
        }
        Evaluator evaluator =
                engine.open(request("exact_match:samples=pass@2").ci(true).build());

        for (List<Map<String, Object>> form : List.of(rows, lists)) {
            Report.Result result = only(evaluator.score(Input.rows(form)));
            // Wilson's interval for 30 of 40.
            assertThat(result.ci95().orElseThrow().low()).isCloseTo(0.598060, within(1e-6));
            assertThat(result.ci95().orElseThrow().high()).isCloseTo(0.858129, within(1e-6));
            assertThat(result.values()).containsEntry("questions", 40.0).containsEntry("samples", 200.0);
        }
    }

    /** Past 10,000 questions, the sample keeps buckets. */
    @ParameterizedTest
    @CsvSource({"60, true", "60, false", "10100, true"})
    void partsAddUpToTheSingleRunWhereverTheSamplesLie(int questions, boolean placed) {
        List<Map<String, Object>> rows = new ArrayList<>();
        for (int i = 0; i < 3 * questions; i++) {
            Map<String, Object> row = new HashMap<>(sample(i / 3, "answer " + random.nextInt(3), "answer 0"));
            row.put("topic", i / 3 % 2);
            rows.add(row);
        }
        Collections.shuffle(rows, random);
        Request.Builder request = request("exact_match", "exact_match:samples=pass@2", "exact_match:samples=maj@2");
        Evaluator evaluator = engine.open(request.by("topic").ci(true).build());
        List<Partial> parts = new ArrayList<>();
        for (int from = 0; from < rows.size(); from += questions) {
            Input part = Input.rows(rows.subList(from, from + questions));
            Partial partial = placed ? evaluator.tally(part, from + 1, 1, null) : evaluator.tally(part);
            parts.add(placed ? 0 : parts.size(), Partial.fromBytes(partial.toBytes()));
        }
        Partial sum = parts.stream().reduce(Partial::plus).orElseThrow();
        String whole = evaluator.score(Input.rows(rows)).toJson();

        assertThat(evaluator.report(sum).toJson()).isEqualTo(whole);
        // The signatures name the metrics, and the first report has not used the sum up.
        assertThat(engine.open(request().by("topic").ci(true).build())
                        .report(sum)
                        .toJson())
                .isEqualTo(whole);
        assertThat(evaluator.statistics(sum).get("exact_match/pass@2")).containsEntry("questions", (double) questions);
    }

    @Test
    void aGroupUsesOnlyItsOwnSamplesOfAQuestion() {
        Input rows = csv("id,model,ok\n1,a,1\n1,b,0\n1,a,1\n1,b,0\n");
        Report report = engine.open(
                        request("value:field=ok,samples=pass^2").by("model").build())
                .score(rows);

        assertThat(only(report).score()).isCloseTo(1 / 6.0, within(1e-12));
        assertThat(report.groups().get("a").metrics().get("ok/pass^2").score()).isEqualTo(1);
        assertThat(report.groups().get("b").metrics().get("ok/pass^2").score()).isZero();
    }

    @Test
    void severalReductionsMeasureEachRowOnce() {
        List<Map<String, Object>> rows = List.of(Map.of("id", 1, "x", 1), Map.of("id", 1, "x", 0));
        Report report = engine.open(request("scripted:samples=pass@2", "scripted", "scripted:samples=pass^2")
                        .build())
                .score(Input.rows(rows));

        assertThat(report.metrics().keySet()).containsExactly("scripted/pass@2", "scripted", "scripted/pass^2");
        assertThat(report.metrics().values()).extracting(Report.Result::score).containsExactly(1.0, 0.5, 0.0);
        assertThat(scripted.measured).hasValue(2);
    }

    @Test
    void aQuestionWithTooFewScoredSamplesIsLost() {
        String rows = "id,ok\n1,1\n1,0\n2,1\n2,\n3,1\n";
        Request.Builder request =
                request("value:field=ok,samples=pass@2").ci(true).onError(Request.Action.SKIP);
        Report report = engine.open(request.failUnder("ok/pass@2", 0.5).build()).score(csv(rows));

        assertThat(only(report).values()).containsEntry("questions", 1.0).containsEntry("samples", 2.0);
        assertThat(report.passed()).isFalse();
        assertThat(report.toJson()).contains("too-few-samples", "has no score for 3 of the 5 rows");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            exact_match:samples=pass@3 | id,prediction,reference;q,a,a;q,b,a         | the id q has 2
            exact_match:samples=pass@2 | id,prediction,reference;q,a,a;q,b,b         | different references
            value:field=ok,samples=pass@2 | id,target,ok;q,a,1;q,b,1                 | different references
            exact_match:samples=pass@1 | prediction,reference;a,a;b,a                | has no id
            exact_match:samples=pass@2 | prediction,reference;['a'],a                | the list has 1
            value:field=ok,samples=pass@1 | task_id,sample_id,ok;a,0,1;b,0,0         | Pick one with
            """)
    void rowsThatAreNoSamplesAreRefused(String spec, String rows, String message) {
        assertThatThrownBy(() -> engine.open(request(spec).build()).score(csv(rows.replace(';', '\n'))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "token_f1:samples=pass@1",
                "wer:samples=pass@1",
                "bleu:samples=pass@1",
                "value:field=id,as=x,samples=maj@1",
                "exact_match:samples=pass@0",
                "exact_match:samples=4"
            })
    void aMetricThatIsNotRightOrWrongIsRefusedAndNotSkipped(String spec) {
        Request request = request(spec).onError(Request.Action.SKIP).build();

        assertThatThrownBy(() -> engine.open(request).score(Input.rows(List.of(sample(1, "red car", "red bus")))))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("samples=");
    }

    @Test
    void aLikelihoodIsNotTwoSamples() {
        Map<String, Object> row = Map.of("target", "0", "filtered_resps", List.of(List.of("-1.5", "False")));

        assertThatThrownBy(() -> score("exact_match:samples=pass@1", List.of(row)))
                .hasMessageContaining("value:field=acc");
    }

    @Test
    void aListIsScoredAndExplainedAsItsQuestion() {
        Map<String, Object> row = Map.of("prediction", Arrays.asList("7", null, "8", "7"), "reference", "7");
        Evaluator evaluator =
                engine.open(request("math:samples=pass@2").html(true).build());

        assertThat(evaluator.scoreRow(row).score("math/pass@2")).isCloseTo(5 / 6.0, within(1e-12));
        assertThat(evaluator.explain(Input.rows(List.of(row)), 1).render(Format.TABLE))
                .contains("2 of 4 are right, so pass@2 = 1 - C(2, 2) / C(4, 2).");
        assertThat(evaluator.score(Input.rows(List.of(row))).render(Format.HTML))
                .contains("answer: 7 |  | 8 | 7");
    }

    /** A question's chance is u to a power, for a uniform u. At the lowest power, nearly all questions pass. */
    @ParameterizedTest
    @CsvSource({"1, 8", "0.3, 8", "6, 8", "1, 4"})
    void intervalsOfPassAtKCoverOnFortyQuestions(double power, int samples) {
        // The mean of 1 - (1 - chance)^4, term by term.
        double truth = 4 / (power + 1) - 6 / (2 * power + 1) + 4 / (3 * power + 1) - 1 / (4 * power + 1);
        Evaluator evaluator = engine.open(
                request("value:field=ok,samples=pass@4").ci(true).threads(1).build());
        int covered = 0;
        for (int trial = 0; trial < 500; trial++) {
            Report.Interval interval =
                    only(evaluator.score(draw(chances(power), samples))).ci95().orElseThrow();
            covered += interval.low() <= truth && truth <= interval.high() ? 1 : 0;
        }
        System.out.println("pass@4 of " + samples + ", power " + power + ": covers " + covered / 500.0);
        assertThat(covered / 500.0).isBetween(0.92, 0.998);
    }

    /** Each system has its own strong questions, which a test over rows would take for a difference. */
    @Test
    void equalSystemsAreSeldomCalledDifferent() {
        Evaluator evaluator =
                engine.open(request("value:field=ok,samples=pass@4").threads(1).build());
        int called = 0;
        for (int trial = 0; trial < 500; trial++) {
            called += differ(evaluator, 2, 2) ? 1 : 0;
        }
        System.out.println("pass@4, equal systems: called different " + called / 500.0);
        assertThat(called / 500.0).isBetween(0.01, 0.07);
        assertThat(differ(evaluator, 0.3, 6)).isTrue();
    }

    private boolean differ(Evaluator evaluator, double power, double otherPower) {
        Comparison comparison = evaluator.compare(List.of(draw(chances(power), 8), draw(chances(otherPower), 8)));
        return comparison.systems().get(1).differences().get("ok/pass@4").isSignificant();
    }

    private double[] chances(double power) {
        return random.doubles(40).map(u -> Math.pow(u, power)).toArray();
    }

    private Input draw(double[] chances, int samples) {
        List<Map<String, Object>> rows = new ArrayList<>();
        for (int i = 0; i < chances.length * samples; i++) {
            rows.add(Map.of("id", i / samples, "ok", random.nextDouble() < chances[i / samples]));
        }
        return Input.rows(rows);
    }

    private double score(String spec, List<? extends Map<String, ?>> rows) {
        return only(engine.open(request(spec).build()).score(Input.rows(rows))).score();
    }

    private static Request.Builder request(String... specs) {
        return Request.builder().metrics(specs);
    }

    private static Report.Result only(Report report) {
        return report.metrics().values().iterator().next();
    }

    private static Map<String, Object> sample(int id, String prediction, String reference) {
        return Map.of("id", id, "prediction", prediction, "reference", reference);
    }

    private static Input csv(String text) {
        return Input.stream("rows.csv", new ByteArrayInputStream(text.getBytes(UTF_8)));
    }
}

package dev.assay.metrics.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.assay.Input;
import dev.assay.Report;
import dev.assay.testkit.MetricContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected figures are worked by hand. */
class JsonMatchTest extends MetricContract {
    JsonMatchTest() {
        super(new JsonMatch());
    }

    @Override
    protected List<Map<String, String>> options() {
        return List.of(Map.of(), Map.of("order", "ignore"));
    }

    @Override
    protected Map<String, ?> row(String prediction, List<String> references) {
        return Map.of(
                "prediction", Trees.show(List.of(prediction.split(" ", -1))),
                "references", List.of(references.get(0).split(" ", -1)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {"b": [1, 2], "a": null}               | {"a":null,"b":[1,2]}   | 1 | 1      | 1
            [1.0, 1e2, -0, 0.50]                   | [1, 100, 0.0, 5e-1]    | 1 | 1      | 1
            [9007199254740993]                     | [9007199254740992]     | 0 | 0      | 1
            [1e999999999]                          | [10e999999998]         | 1 | 1      | 1
            ["\\u00e9"]                            | ["é"]                  | 1 | 1      | 1
            ["1", true, null]                      | [1, 1, "null"]         | 0 | 0      | 1
            [1, 2, 3]                              | [2, 1, 3]              | 0 | 0.3333 | 1
            {"a": 1, "b": null}                    | {"a": 1}               | 0 | 0.6667 | 1
            {"a": {}, "b": []}                     | {"a": [], "b": []}     | 0 | 0.5    | 1
            {"a.b": 1}                             | {"a": {"b": 1}}        | 0 | 0      | 1
            {"0": 1}                               | [1]                    | 0 | 0      | 1
            Here: ```JSON {"a": "```"}``` Enjoy.   | {"a": "```"}           | 1 | 1      | 1
            ````[1]````                            | ```json [1]```         | 1 | 1      | 1
            ```json [1]                            | [1]                    | 1 | 1      | 1
            ```true```                             | true                   | 1 | 1      | 1
            ```[1]``` or ```[2]```                 | [1]                    | 0 | 0      | 0
            {"a": "```[1]```", "b                  | [1]                    | 0 | 0      | 0
            It is [1]                              | [1]                    | 0 | 0      | 0
            [1] [1]                                | [1]                    | 0 | 0      | 0
            {"a": 1                                | {"a": 1}               | 0 | 0      | 0
            [1                                     | [1]                    | 0 | 0      | 0
            {"a": 1,}                              | {"a": 1}               | 0 | 0      | 0
            {'a': 1}                               | {"a": 1}               | 0 | 0      | 0
            {"a": 2, "a": 1}                       | {"a": 1}               | 0 | 0      | 0
            [NaN]                                  | [null]                 | 0 | 0      | 0
            [1e99999999999]                        | [1]                    | 0 | 0      | 0
            ~~                                     | null                   | 0 | 0      | 0
            """)
    void comparesAsData(String prediction, String reference, double match, double f1, double valid) {
        Report report = Runs.score("json_match", Map.of("prediction", prediction, "reference", reference));

        assertThat(report.score("json_match")).isEqualTo(match);
        assertThat(report.score("json_match.f1")).isCloseTo(f1, within(1e-4));
        assertThat(report.score("json_match.valid")).isEqualTo(valid);
    }

    @Test
    void ignoresOrderAtAnyDepthButNotRepeatsOrGrouping() {
        Map<String, String> ignore = Map.of("order", "ignore");
        Random random = new Random(7);
        for (int round = 0; round < 200; round++) {
            List<Object> tree = randomArray(random, 3);
            assertThat(scoreOf(pair(shuffled(tree, random), tree), ignore)).isEqualTo(1);
        }
        assertThat(scoreOf(pair(List.of(1, 1, 2), List.of(1, 2, 2)), ignore)).isZero();
        assertThat(scoreOf(pair(List.of(List.of(1, 2), List.of(3)), List.of(List.of(1), List.of(2, 3))), ignore))
                .isZero();
    }

    @Test
    void takesObjectsOnEitherSide() {
        Map<String, ?> object = Map.of("seats", 2.0, "names", List.of("Ann"));
        String text = "{\"names\": [\"Ann\"], \"seats\": 2}";

        for (Map<String, ?> row : List.of(both(object, text), both(text, object), both(object, object))) {
            assertThat(Runs.score("json_match", row).score("json_match")).isEqualTo(1);
        }
    }

    @Test
    void aListIsSeveralReferencesUnderAPluralName() {
        List<?> objects = List.of(Map.of("a", 1), Map.of("a", 2));

        assertThat(match(pair("{\"a\": 2}", objects))).isEqualTo(1);
        assertThat(match(both("{\"a\": 2}", objects))).isZero();
        assertThat(match(pair(objects, objects))).isEqualTo(1);
        assertThat(match(pair("7", List.of("6", "7")))).isEqualTo(1);
        assertThat(match(both("7", List.of("6", "7")))).isZero();
        assertThat(match(both("[2]", List.of("[1]", "[2]")))).isEqualTo(1);
        assertThat(match(both("[\"[a]\", \"b\"]", List.of("[a]", "b")))).isEqualTo(1);
        assertThatThrownBy(() -> match(pair("[\"a\"]", List.of("a")))).hasMessageContaining("that array as a text");
    }

    @Test
    void eachFileOfReferencesGivesOneEvenIfItIsAnArray(@TempDir Path folder) throws IOException {
        Path made = Files.writeString(folder.resolve("made.jsonl"), "{\"prediction\": [3]}\n{\"prediction\": 1}");
        Path one = Files.writeString(folder.resolve("one.jsonl"), "{\"reference\": [1, 2]}\n".repeat(2));
        Path other = Files.writeString(folder.resolve("other.jsonl"), "{\"reference\": [3]}\n".repeat(2));
        Input rows = Input.file(made).withReferences(Input.file(one), Input.file(other));

        assertThat(Runs.score("json_match", rows).score("json_match")).isEqualTo(0.5);
    }

    @Test
    void anArrayMayHaveMoreItemsThanARowMayHaveReferences() {
        List<Integer> items = Collections.nCopies(2000, 1);

        assertThat(match(both(items, items))).isEqualTo(1);
    }

    @Test
    void readsAChatsAnswerButNotDataThatLooksLikeOne() {
        List<?> chat = List.of(Map.of("role", "user", "content", "Go"), Map.of("role", "assistant", "content", "[1]"));
        List<?> form = List.of(Map.of("type", "text", "name", "port"));
        Map<String, ?> member = Map.of("role", "pilot", "content", true);

        assertThat(match(Map.of("messages", chat, "reference", List.of(1)))).isEqualTo(1);
        assertThat(match(both("[1.0]", chat))).isEqualTo(1);
        assertThat(match(both(form, form))).isEqualTo(1);
        assertThat(match(both(member, member))).isEqualTo(1);
    }

    @Test
    void aReferenceThatIsNotValidIsABadRow() {
        assertThatThrownBy(() -> Runs.score("json_match", both("{", "{\"a\": \"b")))
                .hasMessageContaining("the reference is not valid JSON, as it is cut short");
    }

    @Test
    void aPredictionNestedPastTheLimitIsNotValid() {
        String deep = "[".repeat(50_000) + "]".repeat(50_000);

        assertThat(Runs.score("json_match", both(deep, "[]")).score("json_match.valid"))
                .isZero();
    }

    @Test
    void aCellIsAsStrictAsATextUnlessPythonPrintedIt(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("rows.csv"), """
                prediction,reference
                "{""a"": 1.0}","{'a': 1}"
                "{""a"": 1,}","{""a"": 1}"
                [1 2],"[1, 2]"
                "{'a': True}","{""a"": true}"
                ,[]
                """);

        Report report = Runs.score("json_match", Input.file(file));

        assertThat(report.score("json_match")).isEqualTo(0.4);
        assertThat(report.score("json_match.valid")).isEqualTo(0.4);
        assertThat(Runs.codes(report)).contains("json-from-python");
    }

    @Test
    void explainsByThePathsThatDiffer() {
        String explained = Runs.explain(
                "json_match",
                both("{\"to\": [\"Bern\"], \"a b\": 100, \"same\": 1}", "{\"to\": [\"Oslo\"], \"same\": 1}"));

        assertThat(explained.replaceAll("\\s+", " "))
                .contains("\"$.to[0]\", \"\\\"Bern\\\"\", \"\\\"Oslo\\\"\"")
                .contains("\"$[\\\"a b\\\"]\", \"100\", \"(missing)\"")
                .doesNotContain("$.same");
    }

    private static double match(Map<String, ?> row) {
        return Runs.score("json_match", row).score("json_match");
    }

    private static Map<String, ?> both(Object prediction, Object reference) {
        return Map.of("prediction", prediction, "reference", reference);
    }

    private static Map<String, ?> pair(Object prediction, Object reference) {
        return Map.of("prediction", prediction, "references", reference);
    }

    private static List<Object> randomArray(Random random, int depth) {
        List<Object> items = new ArrayList<>();
        for (int i = random.nextInt(5); i > 0; i--) {
            items.add(depth > 0 && random.nextBoolean() ? randomArray(random, depth - 1) : random.nextInt(3));
        }
        return items;
    }

    private static Object shuffled(Object tree, Random random) {
        if (!(tree instanceof List<?> items)) {
            return tree;
        }
        List<Object> copy = new ArrayList<>();
        items.forEach(item -> copy.add(shuffled(item, random)));
        Collections.shuffle(copy, random);
        return copy;
    }
}

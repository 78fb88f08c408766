package dev.assay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.api.Members;
import dev.assay.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The expected scores come from the reference tools, through src/test/python/make_golden.py, or from working by hand. */
class GoldenTest {
    private static final Path GOLDEN = Path.of("src/test/resources/golden");

    static Stream<String> cases() throws IOException {
        return Files.readAllLines(GOLDEN.resolve("scores.jsonl")).stream();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void corpusAndRowsEqualTheReferenceToolAndTheSignatureReproducesThem(String line) throws IOException {
        Members expected = Json.members(Json.readObject(line.getBytes(UTF_8), "a case"));
        Input file = Input.file(GOLDEN.resolve(expected.text("file")));
        List<Double> rows = new ArrayList<>();

        Report report = score(expected.text("spec"), file, row -> rows.add(row.score("m")));

        assertThat(report.score("m")).isCloseTo(number(line, "score"), within(1e-10));
        assertThat(rows.stream().mapToDouble(row -> row).toArray())
                .containsExactly(
                        expected.list("rows").stream()
                                .mapToDouble(row -> ((Number) row).doubleValue())
                                .toArray(),
                        within(1e-10));
        assertThat(score(report.metrics().get("m").signature(), file, row -> {}).toJson())
                .isEqualTo(report.toJson());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rougeS                      | a b c d       | a c b d             | 5    | 6
            rougeS:skip=0               | a b c d       | a b d c             | 1    | 3
            rougeSU:skip=0              | a b c d       | a b d c             | 5    | 7
            rougeSU:compat=rouge155     | a b           | b a                 | 0    | 1
            rougeW:weight=2             | a b c d x y z | a b c d e f g       | 4    | 7
            rougeW:weight=2             | a x b y c z d | a b c d e f g       | 2    | 7
            rouge1                      | 날씨가 좋다      | 날씨가 나쁘다           | 1    | 2
            rouge2                      | 今天很好       | 今天不好              | 1    | 3
            rouge1                      | नाव चली गई     | नाव आ गई             | 2    | 3
            rouge1                      | غادر القارب    | وصل القارب            | 1    | 2
            rouge1                      | Café crème    | cafe crème          | 1    | 2
            rouge1:stopwords=english    | the cat       | a cat               | 1    | 1
            rougeLsum:sentences=auto    | A cat. Go on. | Go on. A cat.       | 1    | 1
            rougeLsum                   | A cat. Go on. | Go on. A cat.       | 1    | 2
            bleu:weights="1,0"          | a b c d       | a c x y             | 100  | 2
            """)
    void workedByHand(String spec, String prediction, String reference, double numerator, double denominator) {
        assertThat(Assay.scoreOne(spec, prediction, reference)).isCloseTo(numerator / denominator, within(1e-9));
    }

    /** Against "a b", the first reference has P 1 and R 1/3, the second P 1/2 and R 1, the third P 1 and R 2/3. */
    @ParameterizedTest
    @CsvSource({"best_f, 4, 5", "best_recall, 2, 3", "pooled, 5, 8"})
    void severalReferencesWorkedByHand(String mode, double numerator, double denominator) {
        assertThat(Assay.scoreOne("rouge1:multi_ref=" + mode, "a b", "a b c d e f", "a", "a b c"))
                .isCloseTo(numerator / denominator, within(1e-12));
    }

    private static Report score(String spec, Input input, RowListener listener) {
        try (Engine engine = Engine.builder().build();
                Evaluator evaluator =
                        engine.open(Request.builder().metrics(spec + ",as=m").build())) {
            return evaluator.score(input, listener);
        }
    }

    private static double number(String json, String member) {
        return ((Number) Json.readObject(json.getBytes(UTF_8), "a line").get(member)).doubleValue();
    }
}

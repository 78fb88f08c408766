package dev.assay.metrics.bertscore;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.assay.Assay;
import dev.assay.Engine;
import dev.assay.Input;
import dev.assay.Report;
import dev.assay.Request;
import dev.assay.api.UsageException;
import dev.assay.metrics.support.Golden;
import dev.assay.metrics.support.Working;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BertScoreTest {
    private static final String TINY = "bertscore:model=src/test/resources/tiny/roberta,layer=2";
    private static final String REAL = "bertscore:model=distilbert-base-uncased";

    @ParameterizedTest
    @MethodSource("dev.assay.metrics.support.Golden#all")
    void equalsBertScore(Golden golden) {
        golden.compare("bertscore", (actual, expected) -> assertThat(actual).isCloseTo(expected, within(1e-5)));
    }

    @Test
    void int8StaysCloseAndDoesNotDependOnOtherRows() throws IOException {
        Golden golden = Golden.all().findFirst().orElseThrow();
        String spec = REAL + ",quantize=int8";

        List<Report.Result> together = Golden.scoreEach(spec, golden.rows());
        Report.Result alone =
                Golden.scoreEach(spec, golden.rows().subList(1, 2)).get(0);

        for (int i = 0; i < together.size(); i++) {
            double exact = golden.scores().get("").get(i).doubleValue();
            assertThat(together.get(i).score()).isCloseTo(exact, within(0.01)).isNotCloseTo(exact, within(1e-6));
        }
        assertThat(alone.score()).isCloseTo(together.get(1).score(), within(1e-6));
        assertThat(alone.signature()).contains("quantize=int8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ",idf=true"})
    void pairwiseEqualsRowScoresExactly(String options) {
        List<String> candidates = List.of("the ferry is late", "", "rain again", "z".repeat(900), "rain again");
        List<String> references = List.of("the ferry is late", "a calm sea and no rain", " ", "the ferry is late");
        List<Map<String, Object>> rows = candidates.stream()
                .flatMap(candidate -> references.stream().map(reference -> row(candidate, reference)))
                .toList();
        Request request = Request.builder().metrics(TINY + options).build();
        double[][] pairs;
        // Two engines, so that the rows do not find the pairs' vectors in the cache.
        try (Engine engine = Engine.builder().build()) {
            pairs = engine.open(request).pairwise(candidates, references);
        }
        List<Double> expected = new ArrayList<>();
        try (Engine engine = Engine.builder().build()) {
            engine.open(request).score(Input.rows(rows), row -> expected.add(row.score("bertscore")));
        }
        assertThat(Arrays.stream(pairs).flatMapToDouble(Arrays::stream).boxed()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"deberta", "deberta-v2", "deberta-v3"})
    void int8RunsEachDeberta(String model) throws IOException {
        String options = "model=src/test/resources/tiny/" + model + ",layer=2";
        Golden exact = Golden.all()
                .filter(golden -> golden.options().equals(options))
                .findFirst()
                .orElseThrow();

        new Golden(options + ",quantize=int8", exact.rows(), exact.scores())
                .compare("bertscore", (actual, expected) -> assertThat(actual).isCloseTo(expected, within(0.01)));
    }

    @Test
    void anEmptyTextScoresZero() {
        List<Report.Result> results = Golden.scoreEach(TINY, List.of(row("", "calm"), row("calm", " "), row("", "")));

        assertThat(results).hasSize(3).allSatisfy(result -> {
            assertThat(result.score()).isZero();
            assertThat(result.values().values()).containsOnly(0.0);
        });
    }

    @Test
    void countsTheRowsThatWereCut() {
        // The tiny tokenizer has no merge for "zz", and a text gains a space and two special tokens.
        Report report = Assay.metrics(TINY)
                .score(List.of(row("z".repeat(155), "z"), row("z".repeat(156), "z"), row("z", "z".repeat(900))));

        assertThat(report.warnings()).singleElement().satisfies(warning -> {
            assertThat(warning.rows()).containsExactly(2L, 3L);
            assertThat(warning.message()).contains("158 tokens");
        });
    }

    @Test
    void warnsWhenIdfLeavesNoWeight() {
        Report report = Assay.metrics(TINY + ",idf=true").score(List.of(row("rain", "the ferry")));

        assertThat(report.score("bertscore")).isZero();
        assertThat(report.warnings()).extracting(Report.Warning::code).containsExactly("no-weight");
    }

    @Test
    void aRowScoresTheSameInAnyCompany() {
        List<Map<String, Object>> rows = IntStream.range(0, 150)
                .mapToObj(i -> row("ferry " + i + " left".repeat(i % 30), "boat " + i % 7, "z".repeat(i)))
                .toList();

        List<Report.Result> together = Golden.scoreEach(TINY, rows);

        for (int i = 0; i < rows.size(); i += 29) {
            assertThat(Golden.scoreEach(TINY, List.of(rows.get(i))).get(0).score())
                    .isCloseTo(together.get(i).score(), within(1e-6));
        }
    }

    @Test
    void aSignatureReproducesTheScore() {
        Report.Result first = Golden.scoreEach(REAL + ",rescale=true", List.of(row("calm sea", "still water")))
                .get(0);

        assertThat(first.signature())
                .matches("bertscore:lang=en,model=distilbert-base-uncased,revision=[0-9a-f]{40},layer=5,idf=false,"
                        + "rescale=true,matching=greedy,quantize=none,rev=1");
        assertThat(Assay.scoreOne(first.signature(), "calm sea", "still water")).isEqualTo(first.score());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "tiny/bert,layer=3|layers 0 to 2",
                "tiny/bert|Add layer=N",
                "tiny/bert,layer=1,rescale=true|no baseline",
                "tiny/bert,layer=1,rescale=true,matching=one-to-one|only for matching=greedy",
                "tiny/bert,layer=1,digest=0|another model",
                "tiny/nothing,layer=1|neither a folder nor"
            })
    void refusesWhatCannotWork(String options, String words) {
        assertThatThrownBy(() -> Assay.scoreOne("bertscore:model=src/test/resources/" + options, "a", "b"))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(words);
    }

    @Test
    void survivesATokenizerThatFailsOnAText(@TempDir Path folder) throws IOException {
        for (File file : new File("src/test/resources/tiny/bert").listFiles()) {
            String content = Files.readString(file.toPath(), ISO_8859_1);
            Files.writeString(folder.resolve(file.getName()), content.replace("[UNK]", "[KNU]"), ISO_8859_1);
        }

        assertThatThrownBy(() -> Assay.scoreOne("bertscore:layer=1,model=" + folder, "☃", "a"))
                .hasMessageContainingAll("vocab.txt is damaged", "[UNK]");
    }

    @Test
    void knowsAModelByEitherName() {
        assertThat(KnownModels.layerOf("FacebookAI/roberta-large")).contains(17);
        assertThat(KnownModels.layerOf("microsoft/deberta-xlarge-mnli")).contains(40);
        assertThat(KnownModels.baseline("microsoft/deberta-xlarge-mnli", "en", 40)
                        .f1())
                .isEqualTo(0.5150192);
        assertThat(KnownModels.layerOf("someone/roberta-large")).isEmpty();
        assertThat(KnownModels.baseline("google-bert/bert-base-chinese", "zh", 8)
                        .f1())
                .isEqualTo(0.54755783);
        assertThatThrownBy(() -> KnownModels.baseline("roberta-large", "en", 9)).hasMessageContaining("layer=17");
    }

    @Test
    void explainsTheBestReferenceWithNumbersThatGiveTheScore() {
        Map<String, Object> row = row("é z", "rain", "é q");
        Working working = Working.of(TINY, row);

        assertThat(working.tokens).containsExactly("<s>", "␣", "…", "é", "␣", "z", "</s>");
        assertThat(working.notes.get(0)).contains("Reference 2 is shown");
        assertThat(working.marked).hasSameSizeAs(working.values).hasSize(7 * 7).contains(true);
        double precision = working.tables.get(1).stream()
                .mapToDouble(token -> (Double) token.get(2))
                .average()
                .orElseThrow();
        assertThat(Golden.scoreEach(TINY, List.of(row)).get(0).values().get("precision"))
                .isCloseTo(precision, within(1e-6));
    }

    private static Map<String, Object> row(String prediction, String... references) {
        return Map.of("prediction", prediction, "references", List.of(references));
    }
}

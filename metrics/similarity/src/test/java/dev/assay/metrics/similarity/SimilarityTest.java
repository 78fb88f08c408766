package dev.assay.metrics.similarity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.assay.Assay;
import dev.assay.Report;
import dev.assay.metrics.support.Golden;
import dev.assay.metrics.support.Working;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@SuppressWarnings("unchecked") // make_fixtures.py writes these shapes.
class SimilarityTest {
    static final Path TINY = Path.of("../bertscore/src/test/resources/tiny/bert");

    @TempDir
    Path folder;

    static List<String> variants() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/variants.jsonl"));
    }

    @ParameterizedTest
    @MethodSource("dev.assay.metrics.support.Golden#all")
    void equalsSentenceTransformers(Golden golden) {
        golden.compare("similarity", (actual, expected) -> assertThat(actual).isCloseTo(expected, within(1e-5)));
    }

    @ParameterizedTest
    @MethodSource("variants")
    void followsTheModelsOwnFiles(String line) throws IOException {
        Map<String, Object> variant = JSON.std.mapFrom(line);
        Golden golden =
                new Golden(save(variant), (List<Map<String, Object>>) variant.get("rows"), Map.of("", (List<Number>)
                        variant.get("scores")));

        golden.compare("similarity", (actual, expected) -> assertThat(actual).isCloseTo(expected, within(1e-5)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "models.Normalize|models.Dense|the module sentence_transformers.models.Dense",
                "sentence_transformers.models.Pooling|custom.Pooling|the module custom.Pooling",
                "\"path\": \"\"|\"path\": \"0_Transformer\"|a folder of its own",
                "\"path\": \"1_Pooling\"|\"path\": \"../1_Pooling\"|no folder for pooling",
                "\"path\": \"1_Pooling\"|\"path\": \"1_Other\"|missing or empty",
                "\"weightedmean\"|\"median\"|the pooling median",
                "100}|100, \"tokenizer_args\": {\"truncation_side\": \"left\"}}|the setting tokenizer_args",
                "100}|0}|\"max_seq_length\" must be 1 or more",
                "\"__version__\": {}|\"model_type\": \"SparseEncoder\"|a SparseEncoder"
            })
    void refusesWhatItDoesNotRun(String from, String to, String words) throws IOException {
        String spec =
                "similarity:" + save(JSON.std.mapFrom(variant("weighted mean").replace(from, to)));

        assertThatThrownBy(() -> Assay.scoreOne(spec, "a", "b")).hasMessageContaining(words);
    }

    @Test
    void countsTheRowsThatWereCut() throws IOException {
        // The tiny tokenizer makes a token of each letter, and the model reads 8 with its two special ones.
        Report report = Assay.metrics("similarity:" + save(JSON.std.mapFrom(variant("short and lower case"))))
                .score(List.of(row("aaaaaa", "a"), row("aaaaaaa", "a"), row("a", "a", "aaaaaaa")));

        assertThat(report.warnings())
                .singleElement()
                .satisfies(warning -> assertThat(warning.rows()).containsExactly(2L, 3L));
    }

    @Test
    void warnsOfAModelThatIsNotForSentences() {
        Report report = Assay.metrics("similarity:model=" + TINY).score(List.of(row("rain", "rain")));

        assertThat(report.score("similarity")).isCloseTo(1, within(1e-12));
        assertThat(report.warnings()).extracting(Report.Warning::code).containsExactly("no-sentence-model");
    }

    @Test
    void explainsTheCosineWithEachReference() {
        String spec = "similarity:model=" + TINY;
        List<List<Object>> table =
                Working.of(spec, row("rain", "tea", "rain")).tables.get(0);

        assertThat((Double) table.get(0).get(1)).isCloseTo(Assay.scoreOne(spec, "rain", "tea"), within(1e-6));
        assertThat((Double) table.get(1).get(1)).isCloseTo(1, within(1e-12));
    }

    private static String variant(String name) throws IOException {
        return variants().stream()
                .filter(line -> line.contains(name))
                .findFirst()
                .orElseThrow();
    }

    /** Copies the tiny model with a variant's files, and returns the option that names it. */
    private String save(Map<String, Object> variant) throws IOException {
        try (Stream<Path> files = Files.list(TINY)) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }
        for (Map.Entry<String, Object> file : ((Map<String, Object>) variant.get("files")).entrySet()) {
            Path path = folder.resolve(file.getKey());
            Files.createDirectories(path.getParent());
            Files.writeString(path, JSON.std.asString(file.getValue()));
        }
        return "model=" + folder;
    }

    private static Map<String, Object> row(String prediction, String... references) {
        return Map.of("prediction", prediction, "references", List.of(references));
    }
}

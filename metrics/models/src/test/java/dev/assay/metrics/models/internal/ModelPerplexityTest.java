package dev.assay.metrics.models.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.assay.Assay;
import dev.assay.Report;
import dev.assay.api.UsageException;
import dev.assay.metrics.support.Golden;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ModelPerplexityTest {
    private static final Path TINY = Path.of("src/test/resources/tiny");
    private static final List<Map<String, String>> ROW = List.of(Map.of("prediction", "The tide came in."));

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("dev.assay.metrics.support.Golden#all")
    void equalsTransformers(Golden golden) {
        golden.compare(
                "perplexity", (actual, expected) -> assertThat(actual).isCloseTo(expected, withinPercentage(0.01)));
    }

    @Test
    void pinsAHubModelsCommit() {
        Golden.scoreEach("perplexity:model=distilgpt2", ROW);

        Report.Result first = result("perplexity:model=distilgpt2");
        assertThat(first.signature())
                .matches("perplexity:model=distilgpt2,revision=[0-9a-f]{40},bos=true,stride=512,chat=true,rev=1");
        assertThat(result(first.signature()).score()).isEqualTo(first.score());
    }

    @Test
    void aSignatureHoldsOnlyWhileTheFolderIsUnchanged() throws IOException {
        Report.Result first = result(copyOf("qwen2"));
        assertThat(result(first.signature()).score()).isEqualTo(first.score());

        edit("config.json", "10000.0", "20000.0");

        assertThatThrownBy(() -> result(first.signature()))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("this is another model");
    }

    @Test
    void leavesOutTextsWithNothingToScore() throws IOException {
        Report report = Assay.metrics(copyOf("qwen2"))
                .score(Stream.of("", "a", "a.")
                        .map(text -> Map.of("prediction", text))
                        .toList());

        assertThat(report.metrics().get("perplexity").values()).containsEntry("tokens", 1.0);
        assertThat(report.warnings())
                .filteredOn(warning -> warning.code().equals("no-tokens"))
                .flatExtracting(Report.Warning::rows)
                .containsExactly(1L, 2L);
    }

    @ParameterizedTest
    @CsvSource({"llama2, true, false", "llama3, false, true", "gpt2, false, false", "qwen3, false, false"})
    void autoAddsBosOnlyWhereTheTokenizerDoes(String model, boolean adds, boolean unfamiliar) {
        String spec = "perplexity:model=" + TINY.resolve(model);

        assertThat(result(spec + ",bos=auto").score())
                .isEqualTo(result(spec + ",bos=" + adds).score());
        assertThat(result(spec + ",bos=AUTO").signature()).contains("bos=auto");
        assertThat(result(spec).signature()).contains("bos=" + !unfamiliar);
        assertThat(result(spec).score())
                .isEqualTo(result(spec + ",bos=" + !unfamiliar).score());
    }

    @Test
    void aBosThatAlsoEndsTextsIsFamiliar() throws IOException {
        String spec = copyOf("llama3");
        edit("tokenizer_config.json", "{", "{\"eos_token\": \"<s>\",");

        assertThat(result(spec).signature()).contains("bos=true");
    }

    @ParameterizedTest
    @CsvSource({"gpt2, It is", "llama2, It is", "gpt2, ''"})
    void aPromptsLastSpaceMovesToThePrediction(String model, String prompt) throws IOException {
        List<Report.Result> results = Golden.scoreEach(
                copyOf(model),
                List.of(
                        Map.of("prompt", prompt + " ", "prediction", "the tide"),
                        Map.of("prompt", prompt, "prediction", " the tide")));

        assertThat(results.get(0).score()).isEqualTo(results.get(1).score());
        assertThat(results.get(0).values()).isEqualTo(results.get(1).values());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "config.json|\"llama\"|\"mamba\"|UsageException|DistilBERT, RoBERTa and XLM-RoBERTa",
                "config.json|\"llama\"|\"bert\"|UsageException|needs a causal model",
                "config.json|\"llama3\"|\"yarn\"|UsageException|RoPE scaling of type yarn",
                "config.json|\"intermediate_size\": 24|\"intermediate_size\": 32|UsageException|[32, 16]",
                "config.json|\"num_hidden_layers\": 2|\"num_hidden_layers\": 3|UsageException|no tensor layers.2",
                "config.json|{|[|EnvironmentException|config.json is damaged",
                "tokenizer.json|\"BPE\"|\"Unheard\"|EnvironmentException|tokenizer.json is damaged",
                "tokenizer.json|\"T\":|\"T\":9|UsageException|tokens that its weights lack",
                "tokenizer_config.json|<s>|<start>|EnvironmentException|BOS",
                "model.safetensors|data_offsets\":[0,|data_offsets\":[2,|EnvironmentException|model.safetensors is damaged"
            })
    void explainsAFaultyModel(String file, String from, String to, String type, String words) throws IOException {
        String spec = copyOf("llama3");
        edit(file, from, to);

        assertThatThrownBy(() -> Assay.metrics(spec).score(List.of(Map.of("prediction", "T."))))
                .hasMessageContaining(words)
                .satisfies(e -> assertThat(e.getClass().getSimpleName()).isEqualTo(type));
    }

    @Test
    void refusesWeightsThatAreNotNumbers() throws IOException {
        String spec = copyOf("llama3");
        byte[] weights = Files.readAllBytes(folder.resolve("model.safetensors"));
        Arrays.fill(weights, weights.length - 64, weights.length, (byte) 0xFF);
        Files.write(folder.resolve("model.safetensors"), weights);

        assertThatThrownBy(() -> result(spec)).hasMessageContaining("weights are damaged");
    }

    @ParameterizedTest
    @CsvSource({"stride=160, 1 to 159", "revision=main, is a folder", "bos=yes, true|false|auto"})
    void refusesAnOptionThatCannotApply(String option, String words) {
        assertThatThrownBy(() -> result(copyOf("gpt2") + "," + option))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(words);
    }

    @Test
    void aLoneSurrogateSpoilsNothingElse() throws IOException {
        List<Report.Result> results = Golden.scoreEach(
                copyOf("gpt2"), List.of(Map.of("prediction", "🥞\0 \uD83D"), Map.of("prediction", "🥞\0 \uFFFD")));

        assertThat(results.get(0).score()).isCloseTo(results.get(1).score(), withinPercentage(1e-3));
    }

    private static Report.Result result(String spec) {
        return Assay.metrics(spec).score(ROW).metrics().get("perplexity");
    }

    /** Copies a tiny model to the test's folder, and returns its spec. */
    private String copyOf(String model) throws IOException {
        return "perplexity:model=" + Variant.of(model).saveIn(folder);
    }

    private void edit(String file, String from, String to) throws IOException {
        String text = Files.readString(folder.resolve(file), ISO_8859_1);
        assertThat(text).contains(from);
        Files.writeString(folder.resolve(file), text.replace(from, to), ISO_8859_1);
    }
}

package dev.assay.metrics.models.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.DOUBLE;

import dev.assay.Engine;
import dev.assay.Input;
import dev.assay.Report;
import dev.assay.Request;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelsAsSystemsTest {
    private static final String TINY = "src/test/resources/tiny/";
    private static final Input TEXTS = Input.rows(IntStream.range(0, 40)
            .mapToObj(day -> Map.of("prediction", "On day " + day + " the keeper saw a <tool>."))
            .toList());

    private final Engine engine = Engine.builder().build();

    @AfterEach
    void close() {
        engine.close();
    }

    @ParameterizedTest
    @CsvSource({"perplexity, qwen2, qwen3", "bits_per_byte, gpt2, llama2"})
    void eachModelScoresAsItDoesAlone(String metric, String first, String second) {
        Request request = request(metric, TINY + first, TINY + second);
        Map<String, ?> compared = engine.open(request).compare(List.of(TEXTS)).toMap();

        for (int system = 0; system < 2; system++) {
            Request alone = Request.builder()
                    .metrics(metric + ":model=" + TINY + (system == 0 ? first : second))
                    .build();
            Report report = engine.open(alone).score(TEXTS);
            assertThat(at(compared, system, metric, "score")).isEqualTo(report.score(metric));
            assertThat(at(compared, system, metric, "signature"))
                    .isEqualTo(report.metrics().get(metric).signature());
            assertThat(engine.open(request).rank(List.of(TEXTS)).toMap().toString())
                    .contains("score=" + report.score(metric));
        }
        assertThat(at(compared, 1, metric, "p_adjusted")).asInstanceOf(DOUBLE).isLessThan(1);
        assertThat(compared.get("warnings").toString()).doesNotContain("same");
    }

    @ParameterizedTest
    @CsvSource({
        "perplexity, llama2, Use the metric bits_per_byte",
        "'perplexity,bleu', qwen3, bleu scores texts",
        "perplexity:model=gpt2, qwen3, Drop model="
    })
    void refusesWhatWouldNotCompareTheModels(String metrics, String second, String words) {
        assertThatThrownBy(() -> engine.open(request(metrics, TINY + "qwen2", TINY + second))
                        .compare(List.of(TEXTS)))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(words);
    }

    @Test
    void refusesATokenizerThatDiffersOnlyOnTheRows(@TempDir Path folder) throws IOException {
        Variant.edited("qwen2", "tokenizer_config.json", "'additional_special_tokens':['aw']")
                .saveIn(folder);

        assertThatThrownBy(() -> engine.open(request("perplexity", TINY + "qwen2", folder.toString()))
                        .compare(List.of(TEXTS)))
                .hasMessageContaining("bits_per_byte");
    }

    @Test
    void refusesToCompareEachModelWithItself() {
        Request request = Request.builder()
                .metrics("perplexity:as=a,model=" + TINY + "qwen2", "perplexity:as=b,model=" + TINY + "qwen3")
                .build();

        assertThatThrownBy(() -> engine.open(request).compare(List.of(TEXTS, TEXTS)))
                .hasMessageContaining("compared with itself", "models(");
    }

    @Test
    void modelsAreForContestsOnOneInput() {
        Request request = request("perplexity", TINY + "qwen2", TINY + "qwen3");

        assertThatThrownBy(() -> engine.open(request).score(TEXTS)).hasMessageContaining("comparing or ranking");
        assertThatThrownBy(() -> engine.open(request).compare(List.of(TEXTS, TEXTS)))
                .hasMessageContaining("one input");
    }

    private static Request request(String metrics, String base, String tuned) {
        return Request.builder()
                .metrics(metrics)
                .models("base", base)
                .models("tuned", tuned)
                .build();
    }

    private static Object at(Map<String, ?> comparison, int system, String metric, String member) {
        Map<?, ?> own = (Map<?, ?>) ((List<?>) comparison.get("systems")).get(system);
        return ((Map<?, ?>) ((Map<?, ?>) own.get("metrics")).get(metric)).get(member);
    }
}

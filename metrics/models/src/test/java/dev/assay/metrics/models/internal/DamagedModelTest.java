package dev.assay.metrics.models.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.api.AssayException;
import dev.assay.api.CausalModel;
import dev.assay.api.Encoder;
import dev.assay.api.Model;
import dev.assay.metrics.models.internal.files.Settings;
import dev.assay.metrics.models.internal.network.Damage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A damaged model gives a clean error or runs, through the native libraries too. {@code -Dtrials} sets how many. */
class DamagedModelTest {
    private static final String TEXT = "The \uFB01ne cafe\u0301 sells 🥞,\n今天 [MASK] and tea.";
    private static final int TRIALS = Integer.getInteger("trials", 40);
    private static final List<Object> ODD_VALUES = List.of(
            0, -1, 1, 3, 1e30, -0.5, Integer.MAX_VALUE, Long.MAX_VALUE, "", "x", true, List.of(), List.of(1), Map.of());

    private final Random random = new Random(Long.getLong("seed", 7));

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "deberta, pytorch_model.bin",
        "deberta-v2, pytorch_model.bin",
        "deberta-v2, spm.model",
        "deberta-v3, tokenizer.json",
        "gpt-neox, pytorch_model.bin",
        "gemma3, model.safetensors"
    })
    void survivesDamagedBytes(String model, String file) throws IOException {
        byte[] whole = Files.readAllBytes(Variant.of(model).saveIn(folder).resolve(file));
        int refused = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            refused += runsWith(model, file, Damage.to(whole, random)) ? 0 : 1;
        }
        assertThat(refused).isPositive();
        assertThat(runsWith(model, file, whole)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"deberta", "deberta-v2", "qwen3", "mistral", "gemma3", "gpt-neox"})
    void survivesOddSettings(String model) throws IOException {
        String whole = Files.readString(Variant.of(model).saveIn(folder).resolve("config.json"));
        int refused = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            Settings config = Variant.parse(whole).json();
            List<String> keys = List.copyOf(config.keys());
            config.put(keys.get(random.nextInt(keys.size())), ODD_VALUES.get(random.nextInt(ODD_VALUES.size())));
            refused += runsWith(model, "config.json", config.toString().getBytes(UTF_8)) ? 0 : 1;
        }
        assertThat(refused).isBetween(1, TRIALS - 1);
    }

    @Test
    void namesADamagedMapOfCharacters() throws IOException {
        Path file = Variant.of("deberta-v3").saveIn(folder).resolve("tokenizer.json");
        Files.writeString(file, Files.readString(file).replaceFirst("(charsmap\":\").{8}", "$1////////"));

        assertThatThrownBy(() -> new Given(folder).model().encoder())
                .hasMessageContainingAll("tokenizer.json is damaged", "map of characters");
    }

    private boolean runsWith(String name, String file, byte[] content) throws IOException {
        Files.delete(folder.resolve(file));
        Files.write(folder.resolve(file), content);
        try {
            Model model = new Given(folder).model();
            if (name.startsWith("deberta")) {
                try (Encoder encoder = model.encoder()) {
                    encoder.embed(List.of(
                            encoder.truncate(encoder.tokenize(TEXT), 99),
                            encoder.truncate(encoder.tokenizeSlow(TEXT), 99)));
                }
            } else {
                try (CausalModel causal = model.causalModel()) {
                    causal.logProbabilities(List.of(new CausalModel.Window(new int[] {7, 8}, 1)));
                }
            }
            return true;
        } catch (AssayException e) {
            assertThat(e.getMessage()).hasLineCount(1).doesNotContain("Exception");
            return false;
        }
    }
}

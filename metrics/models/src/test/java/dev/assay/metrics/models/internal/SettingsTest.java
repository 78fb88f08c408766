package dev.assay.metrics.models.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.assay.Assay;
import dev.assay.Report;
import dev.assay.api.CausalModel;
import dev.assay.api.Encoder;
import dev.assay.api.Model;
import dev.assay.api.UsageException;
import dev.assay.metrics.models.internal.files.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each setting that changes transformers' numbers changes Assay's alike, or is refused. */
class SettingsTest {
    @TempDir
    Path folder;

    static Stream<Variant> configs() throws IOException {
        return Variant.in("config-variants.jsonl")
                .filter(variant -> variant.json().has("perplexity"));
    }

    static Stream<Variant> encoderConfigs() throws IOException {
        return Variant.in("config-variants.jsonl")
                .filter(variant -> variant.json().has("last_vector"));
    }

    static Stream<Variant> tokenizers() throws IOException {
        return Stream.concat(
                Variant.in("tokenizer-variants.jsonl"),
                Stream.concat(Variant.in("saved-by-4.jsonl"), Variant.in("saved-by-5.jsonl")));
    }

    @ParameterizedTest
    @MethodSource("configs")
    void scoresAsTransformers(Variant variant) throws IOException {
        Report report = score(variant, variant.json().object("row").text("prediction"));

        assertThat(report.score("perplexity")).isCloseTo(variant.json().number("perplexity"), withinPercentage(0.01));
        assertThat(report.warnings().stream().anyMatch(warning -> warning.code().equals("own-head")))
                .isEqualTo(variant.toString().contains("a head of its own"));
    }

    @ParameterizedTest
    @MethodSource("encoderConfigs")
    void embedsAsTransformers(Variant variant) throws IOException {
        int[] ids = Arrays.stream(variant.json().counts("ids"))
                .mapToInt(Math::toIntExact)
                .toArray();
        List<?> expected = variant.json().list("last_vector");
        try (Encoder encoder = new Given(variant.saveIn(folder)).model().encoder()) {
            // The text before it shows that neither distances nor the convolution reach across texts.
            float[] vectors = encoder.embed(List.of(new int[] {9, 8, 7}, ids, new int[] {6}))
                    .get(1);

            assertThat(expected).hasSize(encoder.width());
            for (int i = 0; i < expected.size(); i++) {
                assertThat(vectors[vectors.length - expected.size() + i])
                        .isCloseTo(((Number) expected.get(i)).floatValue(), within(1e-5f));
            }
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "deberta|config.json|'talking_head':true|talking_head",
                "deberta|config.json|'pos_att_type':['p2p']|pos_att_type",
                "deberta-v2|config.json|'conv_kernel_size':2|convolution",
                "deberta-v3|config.json|'position_buckets':1|relative positions",
                "deberta-v3|tokenizer_config.json|'split_by_punct':true|split_by_punct"
            })
    void refusesAnEncoderThatItCannotRun(String model, String file, String changes, String words) throws IOException {
        Path saved = Variant.edited(model, file, changes).saveIn(folder);

        assertThatThrownBy(() -> new Given(saved).model().encoder()).hasMessageContaining(words);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "gemma3|config.json|'use_bidirectional_attention':true|use_bidirectional_attention",
                "gemma3|config.json|'rope_parameters':{'rope_theta':5}|both types of layer",
                "gemma3|config.json|'layer_types':['full_attention']|one entry for each layer",
                "gemma3|config.json|'layer_types':['full_attention','chunked_attention']|layer_types other than",
                "qwen3|config.json|'layer_types':['full_attention','sliding_attention']|no window",
                "qwen3|config.json|'per_layer_config':{'1':{'rms_norm_eps':1}}|per_layer_config",
                "llama3|config.json|'use_sliding_window':true|sliding-window attention",
                "gpt-neox|config.json|'rotary_pct':0.4|even number",
                "mistral|tokenizer_config.json|'fix_mistral_regex':true|fix_mistral_regex"
            })
    void refusesACausalModelThatItCannotRun(String model, String file, String changes, String words) {
        assertThatThrownBy(() -> score(Variant.edited(model, file, changes), "The tide"))
                .hasMessageContaining(words);
    }

    @ParameterizedTest
    @MethodSource("tokenizers")
    void tokenizesAsTransformers(Variant variant) throws IOException {
        Settings expected = variant.json();
        Model model = new Given(variant.saveIn(folder)).model();
        if (expected.has("unframed")) {
            try (CausalModel causal = model.causalModel()) {
                assertThat(ids(expected, causal::tokenize)).isEqualTo(expected.get("unframed"));
                assertThat(causal.spell(causal.bos().stream().toArray())).containsExactly(expected.text("bos"));
                assertThat(causal.addsBos()).isEqualTo(expected.get("adds_bos"));
            }
        } else {
            try (Encoder encoder = model.encoder()) {
                assertThat(ids(expected, encoder::tokenize)).isEqualTo(expected.get("framed"));
                assertThat(ids(expected, encoder::tokenizeSlow)).isEqualTo(expected.get("bert_score"));
            }
        }
    }

    @Test
    void refusesForBertScoreADebertaWhoseMaskHasNoId() throws IOException {
        Variant variant = Variant.edited("deberta-v2", "added_tokens.json", "'<tool>':353");
        try (Encoder encoder = new Given(variant.saveIn(folder)).model().encoder()) {
            assertThatThrownBy(() -> encoder.tokenizeSlow("a")).hasMessageContaining("leaves out its mask");
        }
    }

    @ParameterizedTest
    @CsvSource({"do_basic_tokenize, false", "never_split, [\"a.\"]", "sp_model_kwargs, {\"alpha\": 0.1}"})
    void refusesForBertScoreWhatOnlyItsTokenizersHeed(String key, String value) throws IOException {
        Variant variant = Variant.edited("bert", "tokenizer_config.json", "'" + key + "':" + value);
        try (Encoder encoder = new Given(variant.saveIn(folder)).model().encoder()) {
            assertThat(encoder.tokenize("a")).hasSize(3);
            assertThatThrownBy(() -> encoder.tokenizeSlow("a")).hasMessageContaining(key);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "config.json|'rope_parameters':{'rope_type':'default'},'rope_scaling':{'type':'yarn'}|of type yarn",
                "config.json|'rope_parameters':{'full_attention':{'rope_theta':5}}|each type of layer",
                "config.json|'partial_rotary_factor':0.5|partly rotated",
                "config.json|'is_causal':false|is_causal=false",
                "config.json|'transformers_weights':'other.safetensors'|transformers_weights",
                "adapter_config.json|'r':8|merge_and_unload",
                "tokenizer_config.json|'split_special_tokens':true|split_special_tokens",
                "tokenizer_config.json|'tokenizer_class':'BertweetTokenizer'|BertweetTokenizer",
                "tokenizer.json|'truncation':{'direction':'Left'}|truncation on the left"
            })
    void refusesWhatItCannotHonour(String file, String changes, String words) {
        assertThatThrownBy(() -> score(Variant.edited("qwen2", file, changes), "The tide"))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(words);
    }

    @Test
    void aDigestCoversAddedTokensThatMatter(@TempDir Path repeating, @TempDir Path adding) throws IOException {
        String plain = digest(Variant.of("qwen2").saveIn(folder));
        Variant.of("qwen2").saveIn(repeating);
        Variant.of("qwen2").saveIn(adding);
        Files.writeString(repeating.resolve("added_tokens.json"), "{\"<s>\": 0}");
        Files.writeString(adding.resolve("added_tokens.json"), "{\"<tool>\": 300}");

        assertThat(digest(repeating)).isEqualTo(plain);
        assertThat(digest(adding)).isNotEqualTo(plain);
    }

    private static String digest(Path model) {
        String signature = Assay.metrics("perplexity:model=" + model)
                .score(List.of(Map.of("prediction", "The tide")))
                .metrics()
                .get("perplexity")
                .signature();
        return signature.substring(signature.indexOf("digest="));
    }

    private Report score(Variant variant, String text) throws IOException {
        return Assay.metrics("perplexity:bos=true,model=" + variant.saveIn(folder))
                .score(List.of(Map.of("prediction", text)));
    }

    private static List<List<Integer>> ids(Settings variant, Function<String, int[]> tokenize) {
        return variant.list("texts").stream()
                .map(text ->
                        Arrays.stream(tokenize.apply((String) text)).boxed().toList())
                .toList();
    }
}

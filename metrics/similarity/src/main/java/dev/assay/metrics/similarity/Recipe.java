package dev.assay.metrics.similarity;

import dev.assay.api.Model;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a model's own files say that a text becomes one vector.
 *
 * @param declared false for a plain encoder, to which sentence-transformers gives mean pooling
 * @param prompt goes before every text
 * @param dimensions how many of the pooled vector's numbers are kept
 */
record Recipe(
        boolean declared,
        Optional<Integer> maxTokens,
        boolean lowercase,
        String prompt,
        boolean poolsPrompt,
        List<Pooling> poolings,
        int dimensions) {
    private static final String MODULES = "modules.json";

    /** The settings of the Transformer module that are honoured, or that change no number. */
    private static final Set<String> KNOWN = Set.of("max_seq_length", "do_lower_case", "unpad_inputs", "backend");

    /** Its other settings must be empty, or have these values. */
    private static final Map<String, Object> USUAL = Map.of(
            "transformer_task", "feature-extraction",
            "module_output_name", "token_embeddings",
            "modality_config", Map.of("text", Map.of("method", "forward", "method_output_name", "last_hidden_state")));

    static Recipe read(Model model, String name) {
        Optional<Object> modules = model.json(MODULES);
        if (modules.isEmpty()) {
            return new Recipe(false, Optional.empty(), false, "", true, List.of(Pooling.MEAN), Integer.MAX_VALUE);
        }
        Config pooling = Config.read(model, name, poolingFolder(name, modules.get()) + "/config.json");
        Config transformer = Config.read(model, name, "sentence_bert_config.json");
        Config whole = Config.read(model, name, "config_sentence_transformers.json");
        transformer.values().forEach((key, value) -> {
            if (!KNOWN.contains(key) && value != null && !value.equals(USUAL.getOrDefault(key, Map.of()))) {
                throw transformer.unsupported("the setting " + key);
            }
        });
        String kind = whole.find("model_type", String.class).orElse("SentenceTransformer");
        if (!kind.equals("SentenceTransformer")) {
            throw whole.unsupported("a " + kind);
        }
        return new Recipe(
                true,
                transformer.size("max_seq_length"),
                transformer.find("do_lower_case", Boolean.class).orElse(false),
                prompt(whole),
                pooling.find("include_prompt", Boolean.class).orElse(true),
                poolings(pooling),
                whole.size("truncate_dim").orElse(Integer.MAX_VALUE));
    }

    /** Returns a text as the tokenizer is to get it. */
    String prepare(String text) {
        String prompted = prompt + text;
        // One character at a time, as the tokenizers library does it: a final sigma is no special case.
        return lowercase
                ? prompted.codePoints()
                        .mapToObj(c -> Character.toString(c).toLowerCase(Locale.ROOT))
                        .collect(Collectors.joining())
                : prompted;
    }

    /** Checks that the modules are a Transformer, a Pooling and perhaps a Normalize, which changes no cosine. */
    private static String poolingFolder(String name, Object json) {
        Config file = new Config(name, MODULES, Map.of());
        List<?> modules = json instanceof List<?> list ? list : List.of();
        List<String> paths = new ArrayList<>();
        for (Object entry : modules) {
            Config module = Config.of(name, MODULES, entry);
            String type = module.find("type", String.class).orElse("");
            String expected = paths.isEmpty() ? "Transformer" : paths.size() == 1 ? "Pooling" : "Normalize";
            if (!type.startsWith("sentence_transformers.") || !type.endsWith("." + expected)) {
                throw file.unsupported("the module " + type);
            }
            paths.add(module.find("path", String.class).orElse(""));
        }
        if (paths.size() < 2 || !paths.get(1).matches("\\w[\\w-]*")) {
            throw file.damaged("it names no folder for pooling");
        } else if (!paths.get(0).isEmpty()) {
            throw file.unsupported("a Transformer in a folder of its own");
        }
        return paths.get(1);
    }

    private static List<Pooling> poolings(Config config) {
        if (config.values().isEmpty()) {
            throw config.damaged("it is missing or empty");
        }
        Object named = config.values().get("pooling_mode");
        List<Pooling> poolings = new ArrayList<>();
        if (named == null) {
            Stream.of(Pooling.values())
                    .filter(pooling -> config.find(pooling.flag, Boolean.class).orElse(false))
                    .forEach(poolings::add);
        } else {
            for (Object mode : named instanceof List<?> modes ? modes : List.of(named)) {
                poolings.add(Stream.of(Pooling.values())
                        .filter(pooling -> pooling.toString().equals(mode))
                        .findFirst()
                        .orElseThrow(() -> config.unsupported("the pooling " + mode)));
            }
        }
        return poolings.isEmpty() ? List.of(Pooling.MEAN) : poolings;
    }

    private static String prompt(Config whole) {
        return whole.find("default_prompt_name", String.class)
                .map(key -> Config.of(
                                whole.model(), whole.file(), whole.values().get("prompts"))
                        .find(key, String.class)
                        .orElseThrow(() -> whole.damaged("its default prompt is not among its prompts")))
                .orElse("");
    }
}

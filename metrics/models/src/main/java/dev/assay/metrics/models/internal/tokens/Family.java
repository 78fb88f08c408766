package dev.assay.metrics.models.internal.tokens;

import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * The tokenizer classes of transformers that have rules in code, not only in their files, with their default special
 * tokens.
 */
enum Family {
    BERT(Map.of("unk", "[UNK]", "sep", "[SEP]", "pad", "[PAD]", "cls", "[CLS]", "mask", "[MASK]")),
    ROBERTA(Map.of(
            "bos", "<s>", "eos", "</s>", "unk", "<unk>", "sep", "</s>", "pad", "<pad>", "cls", "<s>", "mask",
            "<mask>")),
    XLM_ROBERTA(ROBERTA.specialTokens),
    DEBERTA(Map.of(
            "bos", "[CLS]", "eos", "[SEP]", "unk", "[UNK]", "sep", "[SEP]", "pad", "[PAD]", "cls", "[CLS]", "mask",
            "[MASK]")),
    DEBERTA_V2(DEBERTA.specialTokens),
    GPT2(Map.of("bos", "<|endoftext|>", "eos", "<|endoftext|>", "unk", "<|endoftext|>")),
    GPT_NEOX(GPT2.specialTokens),
    QWEN2(Map.of("eos", "<|endoftext|>", "unk", "<|endoftext|>", "pad", "<|endoftext|>")),
    LLAMA(Map.of("bos", "<s>", "eos", "</s>", "unk", "<unk>")),
    GEMMA(Map.of("bos", "<bos>", "eos", "<eos>", "unk", "<unk>", "pad", "<pad>")),
    OTHER(Map.of());

    /** Classes that split text in Python code, and pass over any {@code tokenizer.json}. */
    private static final Set<String> PYTHON_ONLY = Set.of(
            "bartpho", "bertjapanese", "bertweet", "byt5", "esm", "flaubert", "gptsw3", "phobert", "rocbert", "xlm");

    /** By role: {@code bos} is the setting {@code bos_token}. */
    @SuppressWarnings("ImmutableEnumChecker") // Map.of cannot be changed.
    final Map<String, String> specialTokens;

    Family(Map<String, String> specialTokens) {
        this.specialTokens = specialTokens;
    }

    static Family of(String classOrModelType) {
        return switch (stem(classOrModelType)) {
            case "bert", "distilbert", "electra", "convbert", "mobilebert", "squeezebert" -> BERT;
            case "roberta" -> ROBERTA;
            case "xlmroberta" -> XLM_ROBERTA;
            case "deberta" -> DEBERTA;
            case "debertav2" -> DEBERTA_V2;
            case "gpt2" -> GPT2;
            case "gptneox" -> GPT_NEOX;
            case "qwen2", "qwen3" -> QWEN2;
            case "llama", "codellama", "mistral" -> LLAMA;
            case "gemma", "gemma3", "gemma3text" -> GEMMA;
            default -> OTHER;
        };
    }

    static boolean needsPython(String tokenizerClass) {
        return PYTHON_ONLY.contains(stem(tokenizerClass));
    }

    /** Returns whether the mask token swallows the space before it, unless its settings say otherwise. */
    boolean maskTakesSpace() {
        return this == ROBERTA || this == XLM_ROBERTA || this == DEBERTA;
    }

    private static String stem(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("tokenizer(fast)?$|[-_]", "");
    }
}

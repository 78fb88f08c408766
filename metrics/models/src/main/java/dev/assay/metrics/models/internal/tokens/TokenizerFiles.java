package dev.assay.metrics.models.internal.tokens;

import dev.assay.api.AssayException;
import dev.assay.metrics.models.internal.files.Json;
import dev.assay.metrics.models.internal.files.ModelFiles;
import java.util.Locale;
import java.util.Optional;

/** The files that define a tokenizer, and what transformers makes of them. */
public final class TokenizerFiles {
    private static final String DEFINITION = "tokenizer.json";
    private static final String SETTINGS = "tokenizer_config.json";
    private static final String SPECIAL_TOKENS = "special_tokens_map.json";

    /** The tokenizer classes whose habits are not in their files. */
    enum Family {
        BERT,
        ROBERTA,
        GPT2,
        LLAMA,
        OTHER
    }

    private final ModelFiles files;
    private final Json settings;
    private final Family family;

    /** Finds the files, downloading them if need be. Settings come first, so no cache has a vocabulary without them. */
    public static TokenizerFiles fetch(ModelFiles files) {
        return new TokenizerFiles(files);
    }

    private TokenizerFiles(ModelFiles files) {
        this.files = files;
        settings = files.json(SETTINGS);
        if (!settings.has("added_tokens_decoder")) {
            Json legacy = files.json(SPECIAL_TOKENS);
            legacy.keys().forEach(key -> settings.put(key, legacy.get(key)));
        }
        Json config = files.config();
        family = familyOf(settings.text("tokenizer_class", config.text("tokenizer_class", config.text("model_type"))));
        if (!files.has(DEFINITION) && !PlainVocabulary.exists(files, family)) {
            throw files.missing(DEFINITION, "Save its tokenizer with transformers' AutoTokenizer and save_pretrained.");
        }
    }

    /** Returns the most tokens that the tokenizer allows a text. */
    public int maxLength() {
        return (int) settings.number("model_max_length", settings.number("max_len", Integer.MAX_VALUE));
    }

    /** Returns whether a text that is too long loses its start instead of its end. */
    public boolean cutsStart() {
        return settings.text("truncation_side", "right").equals("left");
    }

    /** Returns whether a word is another token at the start of a text than after a space. */
    public boolean marksSpaces() {
        return family == Family.ROBERTA || family == Family.GPT2;
    }

    /** Returns whether transformers' Python tokenizer composes accents first, which tokenizer.json leaves out. */
    public boolean composesAccents() {
        return family == Family.BERT;
    }

    /** Returns the text of the token that begins a text, if there is one. */
    public Optional<String> bos() {
        if (settings.keys().contains("bos_token")) {
            Object token = settings.get("bos_token");
            return Optional.ofNullable(token instanceof Json added ? added.text("content") : token)
                    .map(Object::toString);
        }
        return switch (family) {
            case GPT2 -> Optional.of("<|endoftext|>");
            case LLAMA -> Optional.of("<s>");
            default -> Optional.empty();
        };
    }

    /** Returns the tokenizer in the format of {@code tokenizer.json}. */
    String definition() {
        if (family != Family.BERT && files.has(DEFINITION)) {
            return files.text(DEFINITION);
        }
        Json definition = files.has(DEFINITION) ? files.json(DEFINITION) : PlainVocabulary.define(files, family);
        Json normalizer = definition.object("normalizer");
        // Where the two files disagree, transformers believes the settings.
        if (normalizer.text("type", "").equals("BertNormalizer") && files.has(SETTINGS)) {
            normalizer.put("lowercase", settings.flag("do_lower_case", true));
            normalizer.put("handle_chinese_chars", settings.flag("tokenize_chinese_chars", true));
            normalizer.put("strip_accents", settings.get("strip_accents"));
        }
        return definition.toString();
    }

    /** Returns the error for a tokenizer that cannot be used. */
    public AssayException damaged(String problem) {
        return files.damaged(files.has(DEFINITION) ? DEFINITION : PlainVocabulary.fileOf(family), problem);
    }

    private static Family familyOf(String classOrModelType) {
        return switch (classOrModelType.toLowerCase(Locale.ROOT).replaceAll("tokenizer(fast)?$", "")) {
            case "bert", "distilbert" -> Family.BERT;
            case "roberta" -> Family.ROBERTA;
            case "gpt2" -> Family.GPT2;
            case "llama" -> Family.LLAMA;
            default -> Family.OTHER;
        };
    }
}

package dev.assay.metrics.models.internal.tokens;

import dev.assay.api.AssayException;
import dev.assay.metrics.models.internal.files.ModelFiles;
import dev.assay.metrics.models.internal.files.Settings;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The files that define a tokenizer, and what transformers makes of them. */
public final class TokenizerFiles {
    private static final String DEFINITION = "tokenizer.json";
    private static final String SETTINGS = "tokenizer_config.json";
    private static final String SPECIAL_TOKENS = "special_tokens_map.json";
    private static final Pattern HALF_WIDTH_KANA = Pattern.compile("[\\uFF61-\\uFF9F]+");

    /** The tokenizer classes whose habits are not in their files. */
    enum Family {
        BERT,
        ROBERTA,
        XLM_ROBERTA,
        GPT2,
        LLAMA,
        OTHER
    }

    private final ModelFiles files;
    private final Settings settings;
    private final Family family;

    /** Finds the files, downloading them if need be. Settings come first, so no cache has a vocabulary without them. */
    public static TokenizerFiles fetch(ModelFiles files) {
        return new TokenizerFiles(files);
    }

    private TokenizerFiles(ModelFiles files) {
        this.files = files;
        settings = files.json(SETTINGS);
        if (!settings.has("added_tokens_decoder")) {
            Settings legacy = files.json(SPECIAL_TOKENS);
            legacy.keys().forEach(key -> settings.put(key, legacy.get(key)));
        }
        Settings config = files.config();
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

    /** Does to a trimmed text what bert-score's Python tokenizers do and {@code tokenizer.json} leaves out. */
    public String prepareAsBertScore(String text) {
        return switch (family) {
            case ROBERTA, GPT2 -> text.isEmpty() ? text : " " + text;
            case BERT -> Normalizer.normalize(text, Normalizer.Form.NFC);
            case XLM_ROBERTA -> {
                // SentencePiece joins jamo, stacked accents and half-width voicing marks. Its port does not.
                String wide = HALF_WIDTH_KANA
                        .matcher(text)
                        .replaceAll(kana -> Normalizer.normalize(kana.group(), Normalizer.Form.NFKC));
                yield Normalizer.normalize(wide, Normalizer.Form.NFC);
            }
            default -> text;
        };
    }

    /** Returns the text of the token that begins a text, if there is one. */
    public Optional<String> bos() {
        if (settings.keys().contains("bos_token")) {
            Object token = settings.get("bos_token");
            return Optional.ofNullable(token instanceof Map<?, ?> added ? added.get("content") : token)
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
        Settings definition = files.has(DEFINITION) ? files.json(DEFINITION) : PlainVocabulary.define(files, family);
        Settings normalizer = definition.object("normalizer");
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
            case "xlm-roberta", "xlmroberta" -> Family.XLM_ROBERTA;
            case "gpt2" -> Family.GPT2;
            case "llama" -> Family.LLAMA;
            default -> Family.OTHER;
        };
    }
}

package dev.assay.metrics.models.internal.tokens;

import dev.assay.api.AssayException;
import dev.assay.api.UsageException;
import dev.assay.api.Whitespace;
import dev.assay.metrics.models.internal.files.ModelFiles;
import dev.assay.metrics.models.internal.files.Settings;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files that define a tokenizer, and what transformers makes of them. Where its settings and {@code tokenizer.json}
 * disagree, transformers 4 believes the settings. What transformers 5 saved is all in {@code tokenizer.json}.
 */
public final class TokenizerFiles {
    private static final String DEFINITION = "tokenizer.json";
    private static final String SETTINGS = "tokenizer_config.json";
    private static final String SPECIAL_TOKENS = "special_tokens_map.json";
    private static final String ADDED_TOKENS = "added_tokens.json";
    private static final String PREFIX_SPACE = "add_prefix_space";
    private static final Pattern HALF_WIDTH_KANA = Pattern.compile("[\\uFF61-\\uFF9F]+");

    private final ModelFiles files;
    private final Settings settings;
    private final Family family;
    private final AddedTokens added;

    /** Finds the files, downloading them if need be. Settings go first, so that no cached vocabulary lacks them. */
    public static TokenizerFiles fetch(ModelFiles files) {
        return new TokenizerFiles(files);
    }

    private TokenizerFiles(ModelFiles files) {
        this.files = files;
        settings = files.json(SETTINGS);
        boolean legacy = !settings.has(AddedTokens.DECLARED);
        if (legacy) {
            adopt(files.json(SPECIAL_TOKENS));
        }
        Settings legacyIds = legacy ? files.peek(ADDED_TOKENS) : settings.wrap(Map.of());
        Settings config = files.config();
        String className = settings.text("tokenizer_class", config.text("tokenizer_class", config.text("model_type")));
        family = Family.of(className);
        if (Family.needsPython(className)) {
            throw unsupported("the class " + className);
        } else if (settings.flag("split_special_tokens", false)) {
            throw unsupported("split_special_tokens");
        } else if (family == Family.DEBERTA_V2 && settings.flag("split_by_punct", false)) {
            throw unsupported("split_by_punct");
        }
        added = new AddedTokens(settings, family, legacyIds);
        if (!files.has(DEFINITION) || addsToDefinition(legacyIds)) {
            files.has(ADDED_TOKENS);
        }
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

    /** Returns whether the tokenizer hands segment ids to the model. If not, the model takes them all for 0. */
    public boolean givesTypes() {
        if (settings.has("model_input_names")) {
            return settings.list("model_input_names").contains("token_type_ids");
        }
        // The generic class gives them in transformers 4, and not in 5.
        return family == Family.OTHER ? !isWhollyDefined() : family != Family.ROBERTA && family != Family.XLM_ROBERTA;
    }

    /** Returns the text of the token that begins a text, if there is one. */
    public Optional<String> bos() {
        return added.text("bos");
    }

    /** Returns the text of the token that ends a text, if there is one. */
    public Optional<String> eos() {
        return added.text("eos");
    }

    /** Returns the special tokens by the names that a chat template knows, such as {@code bos_token}. */
    public Map<String, String> specialTokens() {
        Map<String, String> tokens = new HashMap<>();
        AddedTokens.ROLES.forEach(role -> added.text(role).ifPresent(text -> tokens.put(role + "_token", text)));
        return tokens;
    }

    /** Returns the chat template in the settings. Of several, it is the one named {@code default}. */
    public Optional<String> chatTemplate() {
        if (settings.get("chat_template") instanceof String template) {
            return Optional.of(template);
        }
        return settings.objects("chat_template").stream()
                .filter(named -> named.text("name").equals("default"))
                .map(named -> named.text("template"))
                .findFirst();
    }

    /** Returns whether the tokenizer puts BOS before a text, where that is for the settings to say. */
    public Optional<Boolean> addsBos() {
        if (isWhollyDefined()) {
            return Optional.empty();
        }
        boolean usually = family == Family.LLAMA || family == Family.GEMMA;
        boolean bySettings = usually || family == Family.GPT_NEOX || (family == Family.GPT2 && !files.has(DEFINITION));
        return bySettings ? Optional.of(settings.flag("add_bos_token", usually)) : Optional.empty();
    }

    /** Refuses a setting that only the Python tokenizers heed, which are the ones that bert-score uses. */
    public void checkForBertScore() {
        if (family == Family.BERT && !settings.flag("do_basic_tokenize", true)) {
            throw unsupported("do_basic_tokenize=false");
        } else if (family == Family.BERT && !settings.list("never_split").isEmpty()) {
            throw unsupported("never_split");
        } else if (!settings.object("sp_model_kwargs").keys().isEmpty()) {
            throw unsupported("sp_model_kwargs");
        } else if (family == Family.DEBERTA_V2 && added.leavesOutMask()) {
            // The Python tokenizer may then give the mask the id of another token.
            throw unsupported("a list of added tokens that leaves out its mask");
        }
    }

    /** Returns whether bert-score's tokenizer needs a definition of its own. */
    public boolean differsForBertScore() {
        return family == Family.DEBERTA_V2 || (spacesFirstWord() && settings.flag(PREFIX_SPACE, false));
    }

    /** Does to a text what bert-score and its Python tokenizers do and {@code tokenizer.json} leaves out. */
    public String prepareAsBertScore(String untrimmed) {
        String text = Whitespace.strip(untrimmed);
        if (spacesFirstWord()) {
            return text.isEmpty() ? text : " " + text;
        }
        return switch (family) {
            case BERT -> Normalizer.normalize(text, Normalizer.Form.NFC);
            case XLM_ROBERTA, DEBERTA_V2 -> {
                // SentencePiece joins jamo, stacked accents and half-width voicing marks. Its port does not.
                String wide = HALF_WIDTH_KANA
                        .matcher(text)
                        .replaceAll(kana -> Normalizer.normalize(kana.group(), Normalizer.Form.NFKC));
                yield Normalizer.normalize(wide, Normalizer.Form.NFC);
            }
            default -> text;
        };
    }

    /** Returns the tokenizer in the format of {@code tokenizer.json}. */
    String definition(boolean asBertScore) {
        Definition definition = files.has(DEFINITION) ? saved() : converted(asBertScore);
        SentencePieces.checkCharacterMaps(definition.steps().object("normalizer"));
        added.addTo(definition);
        if (asBertScore && family == Family.DEBERTA_V2) {
            definition = SentencePieces.asOriginal(definition, settings.flag("do_lower_case", false));
        }
        Settings steps = definition.steps();
        if (steps.object("truncation").text("direction", "").equals("Left") && !settings.has("truncation_side")) {
            throw unsupported("truncation on the left, in " + DEFINITION + " alone");
        }
        Settings normalizer = steps.object("normalizer");
        if (family == Family.BERT && normalizer.text("type", "").equals("BertNormalizer")) {
            normalizer.put("lowercase", settings.flag("do_lower_case", true));
            normalizer.put("handle_chinese_chars", settings.flag("tokenize_chinese_chars", true));
            normalizer.put("strip_accents", settings.get("strip_accents"));
        }
        Settings splitter = steps.object("pre_tokenizer");
        if (splitter.text("type", "").equals("ByteLevel") && (asBertScore || !isWhollyDefined())) {
            // This step also puts a space after each special token, which a Python tokenizer does not.
            splitter.put(PREFIX_SPACE, settings.flag(PREFIX_SPACE, false) && !asBertScore);
        }
        // Under this setting transformers replaces a pattern that does not tell capitals from small letters.
        if (settings.flag("fix_mistral_regex", false)
                && files.config().text("model_type").equals("mistral")
                && !splitter.toString().contains("p{Lu}")) {
            throw unsupported("fix_mistral_regex, with the old pattern still in " + DEFINITION);
        }
        boolean rebuilt = !isWhollyDefined() && (settings.has(PREFIX_SPACE) || settings.flag("from_slow", false));
        if (family == Family.LLAMA && rebuilt && (normalizer + " " + splitter).contains("▁")) {
            markSpacesAsLlama(definition);
        }
        return definition.toJson();
    }

    /** Returns the error for a tokenizer that cannot be used. */
    public AssayException damaged(String problem) {
        return files.damaged(files.has(DEFINITION) ? DEFINITION : PlainVocabulary.fileOf(family), problem);
    }

    /** transformers 5 names its backend, and leaves out the settings that it has built into the definition. */
    private boolean isWhollyDefined() {
        return settings.text("backend", "").equals("tokenizers") && files.has(DEFINITION);
    }

    private Definition saved() {
        return Definition.parse(files.text(DEFINITION), this::damaged);
    }

    private Definition converted(boolean asBertScore) {
        return family == Family.DEBERTA_V2
                ? SentencePieces.define(files, added, settings.flag("do_lower_case", false), asBertScore)
                : PlainVocabulary.define(files, family, added);
    }

    private boolean spacesFirstWord() {
        return family == Family.ROBERTA
                || family == Family.GPT2
                || (family == Family.DEBERTA && settings.flag(PREFIX_SPACE, false));
    }

    private void adopt(Settings specialTokens) {
        for (String key : specialTokens.keys()) {
            settings.put(
                    key,
                    key.equals(AddedTokens.ADDITIONAL)
                            ? Stream.concat(settings.list(key).stream(), specialTokens.list(key).stream())
                                    .toList()
                            : specialTokens.get(key));
        }
    }

    /** A file that only repeats {@code tokenizer.json} stays out of a folder's digest. */
    private boolean addsToDefinition(Settings legacyIds) {
        return !legacyIds.keys().isEmpty()
                && !saved().steps().objects("added_tokens").stream()
                        .map(token -> token.text("content"))
                        .toList()
                        .containsAll(legacyIds.keys());
    }

    /** The legacy way marks the start of the text after each special token too. */
    private void markSpacesAsLlama(Definition definition) {
        boolean prefix = settings.flag(PREFIX_SPACE, false);
        definition.steps().put("normalizer", null).put("pre_tokenizer", null);
        if (settings.flag("legacy", true)) {
            definition.set("normalizer", """
                    {"type": "Sequence", "normalizers": [%s
                      {"type": "Replace", "pattern": {"String": " "}, "content": "▁"}]}""".formatted(prefix ? "{\"type\": \"Prepend\", \"prepend\": \"▁\"}," : ""));
        } else {
            definition.set("pre_tokenizer", """
                    {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "%s", "split": false}""".formatted(prefix ? "first" : "never"));
        }
    }

    private UsageException unsupported(String setting) {
        return new UsageException("the tokenizer of " + files.name() + " asks for " + setting + ", which Assay does"
                + " not run. Choose another model.");
    }
}

package dev.assay.metrics.models.internal.tokens;

import dev.assay.api.AssayException;
import dev.assay.metrics.models.internal.files.ModelFiles;
import dev.assay.metrics.models.internal.files.Settings;
import dev.assay.metrics.spm.UnigramFile;
import dev.assay.metrics.spm.UnigramFile.Piece;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The tokenizer of DeBERTa v2 and v3, whose first repositories have only SentencePiece's own file. */
final class SentencePieces {
    static final String FILE = "spm.model";

    private static final String CHARACTER_MAP = "precompiled_charsmap";
    private static final Pattern NO_FALLBACK = Pattern.compile("(,\\s*\"byte_fallback\"\\s*:\\s*false)?\\s*}$");
    private static final String MARK_SPACES = """
            {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always", "split": true}""";
    private static final String LOWER = "{\"type\": \"Lowercase\"}";
    private static final String STRIP = "{\"type\": \"Strip\", \"strip_left\": true, \"strip_right\": true}";
    private static final String SQUEEZE = """
            {"type": "Replace", "pattern": {"Regex": " {2,}"}, "content": " "}""";

    private SentencePieces() {}

    /**
     * Converts the file as transformers does, which makes added tokens of the user-defined pieces. For bert-score they
     * stay ordinary pieces, as in SentencePiece itself.
     */
    static Definition define(ModelFiles files, AddedTokens added, boolean lowercase, boolean asBertScore) {
        Function<String, AssayException> fault = problem -> files.damaged(FILE, problem);
        UnigramFile file;
        try {
            file = new UnigramFile(files.bytes(FILE));
        } catch (IllegalArgumentException e) {
            throw fault.apply(String.valueOf(e.getMessage()));
        }
        Settings steps = Settings.parse("{}", fault);
        Settings model = Settings.parse("{\"type\": \"Unigram\"}", fault);
        Settings ids = steps.wrap(Map.of());
        List<List<Object>> vocabulary = new ArrayList<>();
        List<Settings> whole = new ArrayList<>();
        for (Piece piece : file.pieces()) {
            if (piece.isUnknown()) {
                model.put("unk_id", vocabulary.size());
            } else if (piece.isControl() || (piece.isUserDefined() && !asBertScore)) {
                whole.add(added.entry(piece.text(), piece.isControl()).put("normalized", false));
            }
            ids.put(piece.text(), vocabulary.size());
            vocabulary.add(List.of(piece.text(), (double) piece.score()));
        }
        steps.put("added_tokens", whole).put("post_processor", PlainVocabulary.frame(added, ids));
        Definition definition =
                new Definition(steps, model.put("vocab", vocabulary).toString());
        definition.set("pre_tokenizer", MARK_SPACES);
        definition.set("decoder", MARK_SPACES);
        String map = Base64.getEncoder().encodeToString(file.characterMap());
        normalize(definition, lowercase ? LOWER : "", STRIP, replacing(map), SQUEEZE);
        return definition;
    }

    /**
     * Returns the tokenizer as SentencePiece itself runs it for bert-score. It trims a text only after replacing its
     * characters, and spells one that the vocabulary lacks in bytes, if the vocabulary has those.
     */
    static Definition asOriginal(Definition converted, boolean lowercase) {
        String map = characterMaps(converted.steps().object("normalizer"))
                .findFirst()
                .orElse("");
        normalize(converted, lowercase ? LOWER : "", replacing(map), SQUEEZE, STRIP);
        // Added tokens are picked out before SentencePiece sees the text, but after it is lower-cased.
        List<Settings> tokens = converted.steps().objects("added_tokens");
        tokens.stream()
                .filter(token -> !lowercase || token.flag("special", false))
                .forEach(token -> token.put("normalized", false));
        converted.steps().put("added_tokens", tokens);
        String model = converted.model();
        int tail = Math.max(0, model.length() - 100);
        return new Definition(
                converted.steps(),
                model.substring(0, tail)
                        + NO_FALLBACK.matcher(model.substring(tail)).replaceFirst(",\"byte_fallback\":true}"));
    }

    /** Refuses a damaged character map, which would crash the tokenizers library and the process with it. */
    static void checkCharacterMaps(Settings normalizer) {
        try {
            characterMaps(normalizer)
                    .forEach(map ->
                            UnigramFile.checkCharacterMap(Base64.getDecoder().decode(map)));
        } catch (IllegalArgumentException e) {
            throw normalizer.fault("its map of characters cannot be read");
        }
    }

    private static Stream<String> characterMaps(Settings normalizer) {
        return normalizer.text("type", "").equals("Precompiled")
                ? Stream.of(normalizer.text(CHARACTER_MAP))
                : normalizer.objects("normalizers").stream().flatMap(SentencePieces::characterMaps);
    }

    private static String replacing(String map) {
        return map.isEmpty() ? "" : "{\"type\": \"Precompiled\", \"" + CHARACTER_MAP + "\": \"" + map + "\"}";
    }

    private static void normalize(Definition definition, String... steps) {
        List<String> given = Stream.of(steps).filter(step -> !step.isEmpty()).toList();
        definition.set("normalizer", "{\"type\": \"Sequence\", \"normalizers\": [" + String.join(",", given) + "]}");
    }
}

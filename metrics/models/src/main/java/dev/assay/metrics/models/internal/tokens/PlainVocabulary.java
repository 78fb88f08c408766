package dev.assay.metrics.models.internal.tokens;

import dev.assay.api.AssayException;
import dev.assay.metrics.models.internal.files.ModelFiles;
import dev.assay.metrics.models.internal.files.Settings;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Defines the tokenizer of a model that predates {@code tokenizer.json} and has only vocabulary files. */
final class PlainVocabulary {
    private static final String WORD_PIECES = "vocab.txt";
    private static final String BYTE_PAIRS = "vocab.json";
    private static final String MERGES = "merges.txt";
    private static final Set<Family> WITH_BYTE_PAIRS = Set.of(Family.ROBERTA, Family.DEBERTA, Family.GPT2);

    private static final String WORD_PIECE_STEPS = """
            {"normalizer": {"type": "BertNormalizer", "clean_text": true},
             "pre_tokenizer": {"type": "BertPreTokenizer"},
             "decoder": {"type": "WordPiece", "prefix": "##", "cleanup": true}}""";
    private static final String WORD_PIECE_MODEL = """
            {"type": "WordPiece", "continuing_subword_prefix": "##", "max_input_chars_per_word": 100}""";
    private static final String BYTE_PAIR_STEPS = """
            {"pre_tokenizer": {"type": "ByteLevel", "add_prefix_space": false, "trim_offsets": true},
             "decoder": {"type": "ByteLevel", "add_prefix_space": true, "trim_offsets": true}}""";

    private PlainVocabulary() {}

    static String fileOf(Family family) {
        return switch (family) {
            case BERT -> WORD_PIECES;
            case DEBERTA_V2 -> SentencePieces.FILE;
            default -> BYTE_PAIRS;
        };
    }

    static boolean exists(ModelFiles files, Family family) {
        return (family == Family.BERT
                        || family == Family.DEBERTA_V2
                        || (WITH_BYTE_PAIRS.contains(family) && files.has(MERGES)))
                && files.has(fileOf(family));
    }

    static Definition define(ModelFiles files, Family family, AddedTokens added) {
        Function<String, AssayException> fault = problem -> files.damaged(fileOf(family), problem);
        boolean wordPieces = family == Family.BERT;
        Settings steps = Settings.parse(wordPieces ? WORD_PIECE_STEPS : BYTE_PAIR_STEPS, fault);
        Settings model = Settings.parse(wordPieces ? WORD_PIECE_MODEL : "{\"type\": \"BPE\"}", fault);
        Settings vocabulary = wordPieces ? steps.wrap(Map.of()) : files.json(BYTE_PAIRS);
        if (wordPieces) {
            long id = 0;
            for (String token : files.text(WORD_PIECES).lines().toList()) {
                vocabulary.put(token, id++);
            }
            model.put("unk_token", added.text("unk").orElse(""));
        } else {
            List<String> merges = files.text(MERGES)
                    .lines()
                    .filter(line -> !line.isEmpty() && !line.startsWith("#version"))
                    .toList();
            model.put("merges", merges);
        }
        if (family != Family.GPT2) {
            Settings frame = frame(added, vocabulary);
            if (family == Family.ROBERTA) {
                // It puts two separators between the texts of a pair.
                frame.put("type", "RobertaProcessing").put("trim_offsets", true).put("add_prefix_space", false);
            }
            steps.put("post_processor", frame);
        }
        return new Definition(steps, model.put("vocab", vocabulary).toString());
    }

    /** Returns the step that puts an encoder's two special tokens around a text. */
    static Settings frame(AddedTokens added, Settings vocabulary) {
        Settings frame = vocabulary.wrap(Map.of()).put("type", "BertProcessing");
        for (String role : List.of("cls", "sep")) {
            String token = added.text(role).orElse("");
            long id = added.declaredId(token).orElseGet(() -> (long) vocabulary.number(token));
            frame.put(role, List.of(token, id));
        }
        return frame;
    }
}

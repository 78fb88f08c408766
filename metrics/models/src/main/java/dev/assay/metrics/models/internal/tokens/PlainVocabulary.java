package dev.assay.metrics.models.internal.tokens;

import dev.assay.api.AssayException;
import dev.assay.metrics.models.internal.files.ModelFiles;
import dev.assay.metrics.models.internal.files.Settings;
import dev.assay.metrics.models.internal.tokens.TokenizerFiles.Family;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** Defines the tokenizer of a model that predates {@code tokenizer.json} and has only vocabulary files. */
final class PlainVocabulary {
    private static final String WORD_PIECES = "vocab.txt";
    private static final String BYTE_PAIRS = "vocab.json";
    private static final String MERGES = "merges.txt";
    private static final String ADDED = "added_tokens.json";

    private static final String WORD_PIECE_TOKENIZER = """
            {"normalizer": {"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true,
                            "lowercase": true},
             "pre_tokenizer": {"type": "BertPreTokenizer"},
             "post_processor": {"type": "BertProcessing"},
             "decoder": {"type": "WordPiece", "prefix": "##", "cleanup": true},
             "model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
                       "max_input_chars_per_word": 100}}""";
    private static final String BYTE_PAIR_TOKENIZER = """
            {"pre_tokenizer": {"type": "ByteLevel", "add_prefix_space": false, "trim_offsets": true},
             "post_processor": {"type": "BertProcessing"},
             "decoder": {"type": "ByteLevel", "add_prefix_space": true, "trim_offsets": true},
             "model": {"type": "BPE"}}""";

    private PlainVocabulary() {}

    static String fileOf(Family family) {
        return family == Family.BERT ? WORD_PIECES : BYTE_PAIRS;
    }

    static boolean exists(ModelFiles files, Family family) {
        if (family != Family.BERT && family != Family.ROBERTA && family != Family.GPT2) {
            return false;
        }
        // Fetched before the vocabulary, so that a cache which has the one also has the other.
        files.has(ADDED);
        return (family == Family.BERT || files.has(MERGES)) && files.has(fileOf(family));
    }

    static Settings define(ModelFiles files, Family family) {
        Function<String, AssayException> fault = problem -> files.damaged(fileOf(family), problem);
        Settings definition = Settings.parse(family == Family.BERT ? WORD_PIECE_TOKENIZER : BYTE_PAIR_TOKENIZER, fault);
        Settings vocabulary = family == Family.BERT ? Settings.parse("{}", fault) : files.json(BYTE_PAIRS);
        if (family == Family.BERT) {
            long id = 0;
            for (String token : files.text(WORD_PIECES).lines().toList()) {
                vocabulary.put(token, id++);
            }
        } else {
            List<String> merges = files.text(MERGES)
                    .lines()
                    .filter(line -> !line.isEmpty() && !line.startsWith("#version"))
                    .toList();
            definition.object("model").put("merges", merges);
        }
        definition.object("model").put("vocab", vocabulary);

        List<String> special =
                switch (family) {
                    case BERT -> List.of("[CLS]", "[SEP]", "[PAD]", "[UNK]", "[MASK]");
                    case ROBERTA -> List.of("<s>", "</s>", "<pad>", "<unk>", "<mask>");
                    default -> List.of("<|endoftext|>");
                };
        if (family == Family.GPT2) {
            definition.put("post_processor", null);
        } else {
            Settings frame = definition.object("post_processor");
            frame.put("cls", List.of(special.get(0), (long) vocabulary.number(special.get(0))));
            frame.put("sep", List.of(special.get(1), (long) vocabulary.number(special.get(1))));
        }
        SortedMap<Long, Settings> added = new TreeMap<>();
        special.stream().filter(vocabulary::has).forEach(token -> add(added, vocabulary, token, true));
        Settings own = files.json(ADDED);
        own.keys().forEach(token -> add(added, own, token, false));
        definition.put("added_tokens", List.copyOf(added.values()));
        return definition;
    }

    private static void add(Map<Long, Settings> added, Settings ids, String token, boolean special) {
        long id = (long) ids.number(token);
        Settings entry = Settings.parse("{\"single_word\": false, \"rstrip\": false}", ids::fault);
        entry.put("id", id);
        entry.put("content", token);
        entry.put("lstrip", token.equals("<mask>"));
        entry.put("special", special);
        entry.put("normalized", !special);
        added.putIfAbsent(id, entry);
    }
}

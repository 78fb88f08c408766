package dev.assay.metrics.meteor;

import dev.assay.api.Whitespace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The values of the {@code tokenize} option. */
enum Tokenize {
    TREEBANK,
    WHITESPACE;

    List<String> tokens(String text) {
        List<String> tokens = new ArrayList<>();
        if (this == WHITESPACE) {
            split(text, tokens::add);
        } else {
            for (String sentence : Sentences.of(text)) {
                split(Punctuation.setApart(sentence), word -> Contractions.split(word, tokens));
            }
        }
        return tokens;
    }

    private static void split(String text, Consumer<String> words) {
        for (int start = 0, end = 0; end <= text.length(); end++) {
            if (end == text.length() || Whitespace.isSpace(text.charAt(end))) {
                if (end > start) {
                    words.accept(text.substring(start, end));
                }
                start = end + 1;
            }
        }
    }
}

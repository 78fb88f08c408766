package dev.assay.api;

import java.util.List;
import java.util.function.Function;

/** A tokeniser with its data loaded, as a {@link TokenizerProvider} gives it. */
public final class Segmenter {
    private final String data;
    private final Function<String, List<String>> tokens;

    private Segmenter(String data, Function<String, List<String>> tokens) {
        this.data = data;
        this.tokens = tokens;
    }

    /**
     * Returns a segmenter.
     *
     * @param data a version or digest, which must change whenever the same text comes to give other tokens
     * @param tokens is called by many threads at once. The metrics also cut its tokens at any whitespace in them.
     */
    public static Segmenter of(String data, Function<String, List<String>> tokens) {
        if (data.isBlank()) {
            throw new IllegalArgumentException("a tokeniser must name the version of its data or rules");
        }
        return new Segmenter(data, tokens);
    }

    /** Returns what a signature records as {@code tokenizer_data}. */
    public String data() {
        return data;
    }

    /** Returns the tokens of a text. */
    public List<String> tokens(String text) {
        return tokens.apply(text);
    }
}

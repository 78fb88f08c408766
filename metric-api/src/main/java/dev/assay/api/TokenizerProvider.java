package dev.assay.api;

import java.nio.file.Path;

/**
 * A tokeniser that BLEU and ROUGE find by name, as in {@code bleu:tokenize=ko-mecab}. List the class in {@code
 * META-INF/services/dev.assay.api.TokenizerProvider}. Its constructor must do no work.
 *
 * <pre>{@code
 * public final class Slashes implements TokenizerProvider {
 *     public String name() {
 *         return "slashes";
 *     }
 *
 *     public Segmenter open() {
 *         return Segmenter.of("1", text -> List.of(text.split("/")));
 *     }
 * }
 * }</pre>
 */
public interface TokenizerProvider {
    /** Returns the value of {@code tokenize} that picks this tokeniser, in any letter case. */
    String name();

    /**
     * Loads the tokeniser. Each metric that names it calls this, so keep what is slow to load.
     *
     * @throws UsageException if it needs a model
     * @throws EnvironmentException if its data is missing or damaged
     */
    Segmenter open();

    /**
     * Loads the tokeniser from the file that the option {@code spm_model} names, which this run is allowed to read.
     *
     * @throws UsageException if the file is not a model for this tokeniser. The default always throws.
     */
    default Segmenter open(Path model) {
        throw new UsageException("spm_model has no effect with tokenize=" + name() + ". Drop it, or use tokenize=spm.");
    }
}

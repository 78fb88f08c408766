package dev.assay.metrics.spm;

import dev.assay.api.EnvironmentException;
import dev.assay.api.Segmenter;
import dev.assay.api.TokenizerProvider;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The tokeniser {@code spm}. */
public final class SentencePiece implements TokenizerProvider {
    /** Ten times the size of a model with a quarter of a million pieces. */
    private static final int MOST_BYTES = 64 << 20;

    private static final int DIGEST_BYTES = 8;

    /** The last model loaded. It is kept because each ROUGE variant of a run opens the same one. */
    private static volatile SoftReference<@Nullable Segmenter> last = new SoftReference<>(null);

    @Override
    public String name() {
        return "spm";
    }

    @Override
    public Segmenter open() {
        throw new UsageException("tokenize=spm needs a SentencePiece model. Add spm_model=FILE.");
    }

    @Override
    public Segmenter open(Path model) {
        byte[] bytes = read(model);
        String digest = digest(bytes);
        Segmenter kept = last.get();
        if (kept != null && kept.data().equals(digest)) {
            return kept;
        }
        try {
            Segmenter segmenter = Segmenter.of(digest, new Model(bytes)::pieces);
            last = new SoftReference<>(segmenter);
            return segmenter;
        } catch (IllegalArgumentException e) {
            throw unusable(model, String.valueOf(e.getMessage()));
        }
    }

    private static byte[] read(Path model) {
        if (!Files.isRegularFile(model)) {
            throw new UsageException(
                    "there is no file " + model + ". Give spm_model the path of a SentencePiece .model file.");
        }
        try {
            if (Files.size(model) > MOST_BYTES) {
                throw unusable(model, "it is over 64 MB");
            }
            return Files.readAllBytes(model);
        } catch (IOException e) {
            throw new EnvironmentException(model + " cannot be read: " + e + ".", e);
        }
    }

    private static UsageException unusable(Path model, String why) {
        return new UsageException(model + " is not a SentencePiece model that Assay can use: " + why
                + ". Give spm_model the whole .model file of a unigram or BPE model.");
    }

    private static String digest(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes), 0, DIGEST_BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}

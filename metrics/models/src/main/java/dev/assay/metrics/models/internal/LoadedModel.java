package dev.assay.metrics.models.internal;

import dev.assay.metrics.models.internal.files.ModelFiles;
import dev.assay.metrics.models.internal.network.Network;
import dev.assay.metrics.models.internal.runtime.Workers;
import dev.assay.metrics.models.internal.tokens.Tokenizer;
import dev.assay.metrics.models.internal.tokens.TokenizerFiles;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A model's tokenizer and network in memory. */
final class LoadedModel implements AutoCloseable {
    final Tokenizer tokenizer;
    final Network network;
    private final TokenizerFiles tokenizerFiles;
    private @Nullable Tokenizer forBertScore;

    /** Loads the two side by side, on threads that run no other model's passes. */
    LoadedModel(TokenizerFiles tokenizerFiles, Supplier<Network> loadNetwork) {
        CompletableFuture<Tokenizer> pending = CompletableFuture.supplyAsync(
                () -> new Tokenizer(tokenizerFiles, false), task -> new Thread(task, "assay-tokenizer").start());
        Network loaded = null;
        try {
            loaded = loadNetwork.get();
            tokenizer = Workers.await(pending);
        } catch (RuntimeException | Error e) {
            var unused = pending.thenAccept(Tokenizer::close);
            if (loaded != null) {
                loaded.close();
            }
            throw e;
        }
        network = loaded;
        this.tokenizerFiles = tokenizerFiles;
    }

    /** Returns the tokenizer that bert-score would use. For most models it is the same one. */
    synchronized Tokenizer bertScoreTokenizer() {
        Tokenizer chosen = forBertScore;
        if (chosen == null) {
            tokenizerFiles.checkForBertScore();
            chosen = tokenizerFiles.differsForBertScore() ? new Tokenizer(tokenizerFiles, true) : tokenizer;
            forBertScore = chosen;
        }
        return chosen;
    }

    /** Fetches the weights, pins all the files in the signature, and returns what identifies them in this process. */
    static String identify(ModelFiles files) {
        files.weights();
        files.pin();
        return files.identity() + " " + files.folder().toAbsolutePath().normalize();
    }

    @Override
    public synchronized void close() {
        if (forBertScore != null) {
            forBertScore.close();
        }
        tokenizer.close();
        network.close();
    }
}

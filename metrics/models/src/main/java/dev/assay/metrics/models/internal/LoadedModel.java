package dev.assay.metrics.models.internal;

import dev.assay.metrics.models.internal.files.ModelFiles;
import dev.assay.metrics.models.internal.network.Network;
import dev.assay.metrics.models.internal.runtime.Workers;
import dev.assay.metrics.models.internal.tokens.Tokenizer;
import dev.assay.metrics.models.internal.tokens.TokenizerFiles;
import java.util.concurrent.Future;
import java.util.function.Supplier;

/** A model's tokenizer and network in memory. */
final class LoadedModel implements AutoCloseable {
    final Tokenizer tokenizer;
    final Network network;

    /** Loads the two side by side. */
    LoadedModel(TokenizerFiles tokenizerFiles, Supplier<Network> loadNetwork, Workers workers) {
        Future<Tokenizer> pending = workers.start(() -> new Tokenizer(tokenizerFiles));
        try {
            network = loadNetwork.get();
        } catch (RuntimeException e) {
            Workers.await(pending).close();
            throw e;
        }
        try {
            tokenizer = Workers.await(pending);
        } catch (RuntimeException e) {
            network.close();
            throw e;
        }
    }

    /** Fetches the weights, pins all the files in the signature, and returns what identifies them in this process. */
    static String identify(ModelFiles files) {
        files.weights();
        return files.pin() + " " + files.folder().toAbsolutePath().normalize();
    }

    @Override
    public void close() {
        tokenizer.close();
        network.close();
    }
}

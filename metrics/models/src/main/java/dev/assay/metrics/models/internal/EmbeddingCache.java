package dev.assay.metrics.models.internal;

import dev.assay.api.Cancellation;
import dev.assay.metrics.models.internal.runtime.Workers;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** The vectors of recently used texts. A text that another thread is embedding is waited for, not embedded again. */
final class EmbeddingCache {
    private final long maxTokens;
    private final Map<Tokens, CompletableFuture<float[]>> recent = new LinkedHashMap<>(64, 0.75f, true);
    private long heldTokens;

    EmbeddingCache(long maxTokens) {
        this.maxTokens = maxTokens;
    }

    /** Returns the vectors of each text, calling {@code embed} once for those that no one has embedded. */
    List<float[]> get(List<Tokens> texts, Function<List<Tokens>, List<float[]>> embed) {
        Map<Tokens, CompletableFuture<float[]>> claimed = new LinkedHashMap<>();
        List<CompletableFuture<float[]>> results = claim(texts, claimed);
        try {
            Iterator<float[]> vectors =
                    embed.apply(List.copyOf(claimed.keySet())).iterator();
            claimed.values().forEach(future -> future.complete(vectors.next()));
        } catch (RuntimeException | Error e) {
            abandon(claimed);
            throw e;
        }
        try {
            return results.stream().map(Workers::await).toList();
        } catch (CancellationException e) {
            if (results.stream().noneMatch(CompletableFuture::isCancelled)) {
                throw e;
            }
            // The thread that claimed a text gave up, perhaps only because its own run was cancelled.
            Cancellation.check();
            return get(texts, embed);
        }
    }

    private synchronized List<CompletableFuture<float[]>> claim(
            List<Tokens> texts, Map<Tokens, CompletableFuture<float[]>> claimed) {
        List<CompletableFuture<float[]>> results = new ArrayList<>();
        for (Tokens text : texts) {
            CompletableFuture<float[]> result = recent.get(text);
            if (result == null) {
                result = new CompletableFuture<>();
                recent.put(text, result);
                claimed.put(text, result);
                heldTokens += text.size();
            }
            results.add(result);
        }
        for (Iterator<Tokens> oldest = recent.keySet().iterator(); heldTokens > maxTokens; oldest.remove()) {
            heldTokens -= oldest.next().size();
        }
        return results;
    }

    private synchronized void abandon(Map<Tokens, CompletableFuture<float[]>> claimed) {
        claimed.forEach((text, future) -> {
            if (recent.remove(text, future)) {
                heldTokens -= text.size();
            }
            future.cancel(false);
        });
    }
}

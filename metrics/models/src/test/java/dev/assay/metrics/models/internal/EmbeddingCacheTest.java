package dev.assay.metrics.models.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.api.EnvironmentException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class EmbeddingCacheTest {
    private final EmbeddingCache cache = new EmbeddingCache(3);
    private final List<Integer> embedded = new ArrayList<>();

    @Test
    void embedsEachDistinctTextOnce() {
        assertThat(get(1, 2, 1)).containsExactly(1, 2, 1);
        assertThat(get(2, 3)).containsExactly(2, 3);
        assertThat(embedded).containsExactly(1, 2, 3);
    }

    @Test
    void dropsTheLeastRecentlyUsedText() {
        get(1, 2, 3, 1, 4);
        embedded.clear();

        assertThat(get(1, 3, 4, 2)).containsExactly(1, 3, 4, 2);
        assertThat(embedded).containsExactly(2);
    }

    @Test
    void doesNotKeepAFailure() {
        assertThatThrownBy(() -> cache.get(List.of(text(1)), texts -> {
                    throw new EnvironmentException("no memory");
                }))
                .hasMessage("no memory");

        assertThat(get(1)).containsExactly(1);
    }

    @Test
    void aCancelledRunDoesNotFailAnotherThatWaitsForItsText() {
        CountDownLatch bothAsked = new CountDownLatch(1);
        List<CompletableFuture<List<float[]>>> other = new ArrayList<>();
        Function<List<Tokens>, List<float[]>> embed = missing -> {
            bothAsked.countDown();
            return missing.stream().map(unused -> new float[] {7}).toList();
        };

        assertThatThrownBy(() -> cache.get(List.of(text(1)), texts -> {
                    other.add(CompletableFuture.supplyAsync(() -> cache.get(List.of(text(1)), embed)));
                    assertThatCode(bothAsked::await).doesNotThrowAnyException();
                    throw new EnvironmentException("the client left");
                }))
                .hasMessage("the client left");

        assertThat(other.get(0).join().get(0)).containsExactly(7);
    }

    private List<Integer> get(int... ids) {
        List<float[]> vectors =
                cache.get(Arrays.stream(ids).mapToObj(EmbeddingCacheTest::text).toList(), missing -> {
                    missing.forEach(text -> embedded.add(text.ids[0]));
                    return missing.stream()
                            .map(text -> new float[] {text.ids[0]})
                            .toList();
                });
        return vectors.stream().map(vector -> (int) vector[0]).toList();
    }

    private static Tokens text(int id) {
        return new Tokens(new int[] {id}, new int[0], 0);
    }
}

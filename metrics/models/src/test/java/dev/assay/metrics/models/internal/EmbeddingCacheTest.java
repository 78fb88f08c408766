package dev.assay.metrics.models.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.api.EnvironmentException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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
        return new Tokens(new int[] {id}, 0);
    }
}

package dev.assay.internal.stats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.api.Progress;
import dev.assay.internal.spec.Host;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CoresTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void runsEachTaskOnceOnNoMoreThreadsThanAllowed(int threads) {
        Host host = new Host(threads, Progress.NONE, model -> {}, false, () -> {});
        Map<Integer, Thread> ranOn = new ConcurrentHashMap<>();
        ForkJoinPool manyCores = new ForkJoinPool(16);

        manyCores
                .submit(() -> Cores.share(host, 64, Long.MAX_VALUE, task -> {
                    assertThat(ranOn.put(task, Thread.currentThread())).isNull();
                    LockSupport.parkNanos(2_000_000);
                }))
                .join();
        manyCores.shutdown();

        assertThat(ranOn).hasSize(64);
        assertThat(Set.copyOf(ranOn.values())).hasSizeLessThanOrEqualTo(threads);
    }
}

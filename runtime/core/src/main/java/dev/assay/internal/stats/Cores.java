package dev.assay.internal.stats;

import dev.assay.internal.spec.Host;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Shares independent tasks among the cores, if they are long enough to repay starting threads. */
public final class Cores {
    /** About how many additions one call of a metric's formula is worth. */
    static final int SCORE = 500;

    private static final long FEWEST_ADDITIONS = 100_000_000;

    private Cores() {}

    /** Runs the tasks from 0 up to a count, which together cost about so many additions. */
    public static void share(Host host, int count, long additions, IntConsumer task) {
        AtomicInteger next = new AtomicInteger();
        IntConsumer worker = unused -> {
            for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
                task.accept(i);
            }
        };
        if (additions >= FEWEST_ADDITIONS) {
            IntStream.range(0, Math.min(count, host.threads())).parallel().forEach(worker);
        } else {
            worker.accept(0);
        }
    }
}

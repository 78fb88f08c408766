package dev.assay.metrics.models.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class SharedTest {
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    @Test
    void loadsOnceAndFreesAfterTheLastUser() {
        List<String> freed = new ArrayList<>();
        Shared<String> shared = new Shared<>(freed::add);
        Shared.Lease<String> first = shared.acquire("key", () -> "model");
        Shared.Lease<String> second = shared.acquire("key", () -> "another");

        first.close();
        first.close();
        assertThat(second.get()).isEqualTo("model");
        assertThat(freed).isEmpty();

        second.close();
        assertThat(freed).containsExactly("model");
        assertThat(shared.acquire("key", () -> "another").get()).isEqualTo("another");
    }

    @Test
    void loadingOneModelHoldsUpNoOther() throws Exception {
        List<String> freed = new CopyOnWriteArrayList<>();
        Shared<String> shared = new Shared<>(freed::add);
        Shared.Lease<String> held = shared.acquire("held", () -> "held");
        CompletableFuture<String> slowModel = new CompletableFuture<>();
        Future<Shared.Lease<String>> slow = startUntilItWaits(() -> shared.acquire("slow", slowModel::join));

        assertThat(startUntilItWaits(
                        () -> shared.acquire("quick", () -> "quick").get()))
                .succeedsWithin(PATIENCE)
                .isEqualTo("quick");
        assertThat(startUntilItWaits(Executors.callable(held::close))).succeedsWithin(PATIENCE);

        assertThat(freed).containsExactly("held");
        assertThat(slow).isNotDone();
        slowModel.complete("slow");
        assertThat(slow.get().get()).isEqualTo("slow");
    }

    @Test
    void freeingOneModelHoldsUpNoOther() throws Exception {
        CompletableFuture<Void> freed = new CompletableFuture<>();
        Shared<String> shared = new Shared<>(model -> freed.join());
        Future<?> closing = startUntilItWaits(Executors.callable(shared.acquire("busy", () -> "busy")::close));

        assertThat(startUntilItWaits(
                        () -> shared.acquire("quick", () -> "quick").get()))
                .succeedsWithin(PATIENCE)
                .isEqualTo("quick");

        assertThat(closing).isNotDone();
        freed.complete(null);
    }

    @Test
    void twoThreadsThatAskForOneModelLoadItOnce() throws Exception {
        Shared<String> shared = new Shared<>(model -> {});
        CompletableFuture<String> model = new CompletableFuture<>();
        Future<Shared.Lease<String>> first = startUntilItWaits(() -> shared.acquire("key", model::join));
        Future<Shared.Lease<String>> second = startUntilItWaits(() -> shared.acquire("key", () -> "another"));

        model.complete("model");

        assertThat(List.of(first.get().get(), second.get().get())).containsOnly("model");
    }

    @Test
    void aFailedLoadLeavesTheNextInLineToTry() throws Exception {
        List<String> freed = new CopyOnWriteArrayList<>();
        Shared<String> shared = new Shared<>(freed::add);
        CompletableFuture<String> model = new CompletableFuture<>();
        Future<Shared.Lease<String>> first = startUntilItWaits(() -> shared.acquire("key", model::join));
        Future<Shared.Lease<String>> second = startUntilItWaits(() -> shared.acquire("key", () -> "another"));

        model.cancel(false);

        assertThat(first).failsWithin(PATIENCE);
        second.get().close();
        assertThat(freed).containsExactly("another");
    }

    /** Runs a call on a thread of its own, and returns once it has ended or stands waiting. */
    private static <T> Future<T> startUntilItWaits(Callable<T> call) throws InterruptedException {
        FutureTask<T> task = new FutureTask<>(call);
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
        while (thread.getState() == Thread.State.RUNNABLE) {
            Thread.sleep(1);
        }
        return task;
    }
}

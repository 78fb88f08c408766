package dev.assay.server;

import io.quarkus.runtime.ShutdownDelayInitiatedEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.concurrent.TimeUnit;

/**
 * Holds up shutdown until the requests in flight have their answers. Quarkus's own wait goes on taking requests, and
 * ends before a long answer has left.
 */
@Singleton
final class InFlight {
    private static final int SECONDS_TO_FINISH = 60;

    private int requests;
    private boolean stopping;

    /**
     * Counts a request until {@link #leave}.
     *
     * @throws Refusal once the server is stopping
     */
    synchronized void enter() {
        if (stopping) {
            throw new Refusal(503, "stopping", "the server is shutting down. Send the request again.");
        }
        requests++;
    }

    synchronized void leave() {
        requests--;
        notifyAll();
    }

    synchronized boolean isStopping() {
        return stopping;
    }

    synchronized void finish(@Observes ShutdownDelayInitiatedEvent event) throws InterruptedException {
        stopping = true;
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(SECONDS_TO_FINISH);
        while (requests > 0 && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
    }
}

package dev.assay.internal.run;

import dev.assay.api.Cancellation;
import dev.assay.internal.spec.Host;
import dev.assay.spi.format.Chunk;
import dev.assay.spi.format.RowReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Feeds chunks to workers and commits their results in input order, so that the first error in the input is the one
 * reported. There is no reading thread: whichever worker is free reads next.
 */
final class Pipeline {
    /** Does one thread's share. */
    interface Worker {
        RowSink.Step work(Chunk chunk, long firstRow);
    }

    private final RowReader reader;
    private final Host host;
    private final String task;
    private final int batchRows;
    private final int inFlight;
    private final int threads;
    private final int systems;
    private final Supplier<Worker> workers;

    private final Object reading = new Object();
    private final List<Thread> helpers = new ArrayList<>();
    private long nextRow;
    private long chunksRead;
    private volatile boolean ended;

    // Guarded by this.
    private final Map<Long, RowSink.Step> waiting = new HashMap<>();
    private long chunksCommitted;
    private volatile @Nullable Throwable failure;

    /** {@code inFlight} is 0, or how many single rows to work on at once, whatever the cores. */
    Pipeline(
            RowReader reader,
            Host host,
            String task,
            int batchRows,
            int inFlight,
            int systems,
            Supplier<Worker> workers) {
        this.reader = reader;
        this.host = host;
        this.task = task;
        this.batchRows = inFlight > 0 ? 1 : batchRows;
        this.inFlight = inFlight;
        this.threads = inFlight > 0 ? inFlight : host.threads();
        this.systems = systems;
        this.workers = workers;
    }

    /** Returns how many rows were read, bad ones included. */
    long run(long firstRow) throws IOException {
        nextRow = firstRow;
        work();
        joinHelpers();
        if (failure instanceof IOException e) {
            throw e;
        }
        if (failure instanceof RuntimeException e) {
            throw e;
        }
        if (failure instanceof Error e) {
            throw e;
        }
        return nextRow - firstRow;
    }

    private void work() {
        try {
            Worker worker = workers.get();
            boolean more = true;
            while (more) {
                more = workOnNext(worker);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            fail(Host.interrupted());
        } catch (RuntimeException | Error e) {
            fail(e);
        }
    }

    private boolean workOnNext(Worker worker) throws InterruptedException {
        long sequence;
        long firstRow;
        Chunk chunk;
        synchronized (reading) {
            if (ended || !awaitRoom(chunksRead)) {
                return false;
            }
            sequence = chunksRead++;
            firstRow = nextRow;
            chunk = read(sequence);
            if (chunk == null) {
                ended = true;
                return false;
            }
            nextRow += chunk.size() / systems;
            // One more thread for each chunk, so that a small request starts few.
            if (helpers.size() + 1 < threads && (inFlight > 0 || reader.position() != reader.size())) {
                Thread helper = new Thread(this::work, "assay-worker-" + (helpers.size() + 1));
                helpers.add(helper);
                helper.start();
            }
        }
        RowSink.Step[] step = new RowSink.Step[1];
        try {
            Cancellation.watch(this::check, () -> step[0] = worker.work(chunk, firstRow));
        } catch (RuntimeException e) {
            // The run fails here or earlier, so later rows are not worth their cost.
            ended = true;
            step[0] = () -> fail(e);
        }
        commit(sequence, step[0]);
        return true;
    }

    /** A cancel does not wait for its turn among the commits, so that every thread sees it at once. */
    private void check() {
        try {
            host.check();
        } catch (RuntimeException e) {
            fail(e);
        }
        if (failure != null) {
            throw new CancellationException();
        }
    }

    private @Nullable Chunk read(long sequence) {
        try {
            check();
            host.progress().update(task, reader.position(), reader.size());
            return reader.next(batchRows);
        } catch (IOException | RuntimeException e) {
            commit(sequence, () -> fail(e));
            return null;
        }
    }

    /** Keeps memory flat when one slow chunk holds up the commits. Returns false if the run has failed. */
    private synchronized boolean awaitRoom(long sequence) throws InterruptedException {
        while (failure == null && sequence - chunksCommitted >= (inFlight > 0 ? 32L : 4L) * threads) {
            wait();
        }
        return failure == null;
    }

    private synchronized void commit(long sequence, RowSink.Step step) {
        waiting.put(sequence, step);
        try {
            for (RowSink.Step next;
                    failure == null && (next = waiting.remove(chunksCommitted)) != null;
                    chunksCommitted++) {
                next.run();
            }
        } catch (IOException | RuntimeException e) {
            fail(e);
        }
        notifyAll();
    }

    private synchronized void fail(Throwable cause) {
        if (failure == null) {
            failure = cause;
        }
        notifyAll();
    }

    /** Waits even when interrupted, as the caller goes on to close scorers that a worker may be inside. */
    private void joinHelpers() {
        List<Thread> started;
        synchronized (reading) {
            ended = true;
            started = List.copyOf(helpers);
        }
        boolean interrupted = Thread.interrupted();
        for (Thread helper : started) {
            while (helper.isAlive()) {
                if (interrupted) {
                    fail(Host.interrupted());
                }
                try {
                    helper.join();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}

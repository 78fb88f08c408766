package dev.assay.python;

import dev.assay.api.Progress;
import java.util.Map;

/** Tells Python how far a call is, once it has run for 0.7 seconds. */
final class PipeProgress implements Progress {
    private static final long QUIET_NANOS = 700_000_000;
    private static final long FRAME_NANOS = 100_000_000;

    private final Pipe pipe;
    private long nextFrame;

    PipeProgress(Pipe pipe) {
        this.pipe = pipe;
    }

    synchronized void restart() {
        nextFrame = System.nanoTime() + QUIET_NANOS;
    }

    @Override
    public synchronized void update(String task, long done, long total) {
        long now = System.nanoTime();
        if (now - nextFrame >= 0) {
            nextFrame = now + FRAME_NANOS;
            pipe.send(Pipe.Kind.PROGRESS, Map.of("task", task, "done", done, "total", total), Pipe.NOTHING);
        }
    }
}

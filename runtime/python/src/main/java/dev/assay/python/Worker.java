package dev.assay.python;

import dev.assay.api.AssayException;
import dev.assay.api.EnvironmentException;
import dev.assay.wire.Wire;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Answers one Python process's calls, one at a time, until that process ends. */
public final class Worker {
    private static final long WATCH_NANOS = 200_000_000;

    private Worker() {}

    /** Takes the id of the Python process. */
    public static void main(String[] args) throws IOException {
        Pipe pipe = new Pipe(new FileInputStream(FileDescriptor.in), new FileOutputStream(FileDescriptor.out));
        // Whatever a plugin prints must stay out of the replies.
        System.setOut(System.err);
        PipeProgress progress = new PipeProgress(pipe);
        Engines engines = new Engines(pipe, progress);
        engines.prepare();
        Session session = new Session(pipe, engines);
        endWith(Long.parseLong(args[0]), Thread.currentThread());
        // The first parser takes 20 ms on Java 25, which need not wait for Python's first call.
        Wire.read(new byte[] {'{', '}'}, "an empty object");
        for (Queue<Supplier<byte[]>> parts = pipe.receive(); parts != null; parts = pipe.receive()) {
            progress.restart();
            try {
                session.answer(new Call(parts));
            } catch (AssayException e) {
                pipe.send(Pipe.Kind.FAILED, Wire.error(e), Pipe.NOTHING);
            } catch (RuntimeException | LinkageError | StackOverflowError e) {
                StackTraceElement[] trace = e.getStackTrace();
                String message = "a fault in Assay itself: " + e + (trace.length == 0 ? "" : " in " + trace[0])
                        + ". Please report it.";
                pipe.send(Pipe.Kind.FAILED, Wire.error(new EnvironmentException(message)), Pipe.NOTHING);
            }
        }
    }

    /** A busy worker would not see the pipe close, and a plugin's thread could keep an idle one from ending. */
    private static void endWith(long parent, Thread main) {
        Thread watcher = new Thread(
                () -> {
                    do {
                        LockSupport.parkNanos(WATCH_NANOS);
                    } while (main.isAlive()
                            && ProcessHandle.current()
                                    .parent()
                                    .filter(process -> process.pid() == parent)
                                    .isPresent());
                    System.exit(0);
                },
                "assay-parent-watcher");
        watcher.setDaemon(true);
        watcher.start();
    }
}

package dev.assay.server;

import io.vertx.core.buffer.Buffer;
import java.io.IOException;

/** Holds a request's bytes from their arrival until the answer has left. */
interface Body extends AutoCloseable {
    long mostBytes();

    int secondsToArrive();

    Refusal tooLong();

    /** Runs on the event loop. */
    void append(Buffer piece);

    /** Runs on a worker, once every piece has come. */
    Job read() throws IOException;

    @Override
    void close();
}

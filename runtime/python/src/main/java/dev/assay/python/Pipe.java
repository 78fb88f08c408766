package dev.assay.python;

import dev.assay.api.Cancellation;
import dev.assay.api.EnvironmentException;
import dev.assay.wire.Wire;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Map;
import java.util.Queue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The frames that pass between Python and the worker. {@code _process.py} is the other end. Numbers are big-endian.
 *
 * <p>A call is a count of parts, and each part's length and bytes. The first part is JSON, and the others are the data
 * that it names. A reply is any number of frames that end with {@code DONE} or {@code FAILED}: each has a kind, two
 * lengths, JSON and data. Python answers a {@code QUESTION} at once, in the form of a call.
 */
final class Pipe {
    enum Kind {
        DONE(0),
        FAILED(1),
        PROGRESS(2),
        DATA(3),
        QUESTION(4);

        private final int code;

        Kind(int code) {
            this.code = code;
        }
    }

    static final byte[] NOTHING = new byte[0];
    private static final int BUFFER_BYTES = 1 << 16;

    /** In place of a part's length: Python holds the part until it is asked for, so that a long list is streamed. */
    private static final int HELD = -1;

    private final DataInputStream in;
    private final DataOutputStream out;
    private final Object asking = new Object();

    Pipe(InputStream in, OutputStream out) {
        this.in = new DataInputStream(new BufferedInputStream(in, BUFFER_BYTES));
        this.out = new DataOutputStream(new BufferedOutputStream(out, BUFFER_BYTES));
    }

    /** Returns the parts of the next call, or null once Python has gone. */
    @Nullable
    Queue<Supplier<byte[]>> receive() throws IOException {
        try {
            Queue<Supplier<byte[]>> parts = new ArrayDeque<>();
            for (int count = in.readInt(); count > 0; count--) {
                int length = in.readInt();
                if (length == HELD) {
                    byte[] question = Wire.write(Map.of("part", parts.size()));
                    parts.add(() -> ask(question).nextPart());
                } else {
                    byte[] part = new byte[length];
                    in.readFully(part);
                    parts.add(() -> part);
                }
            }
            return parts;
        } catch (EOFException e) {
            return null;
        }
    }

    /** Has Python run one of its functions, or send a part that it held. Threads take turns, as the answers share one stream. */
    Call ask(byte[] question) {
        synchronized (asking) {
            // The run may have failed while this thread waited.
            Cancellation.check();
            send(Kind.QUESTION, Map.of(), question);
            try {
                Queue<Supplier<byte[]>> answer = receive();
                if (answer == null) {
                    throw new EnvironmentException("the Python process has ended.");
                }
                return new Call(answer);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    synchronized void send(Kind kind, Map<String, ?> members, byte[] data) {
        byte[] json = members.isEmpty() ? NOTHING : Wire.write(members);
        try {
            out.writeByte(kind.code);
            out.writeInt(json.length);
            out.writeInt(data.length);
            out.write(json);
            out.write(data);
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns a stream whose bytes reach Python ahead of the reply. */
    OutputStream data() {
        return new OutputStream() {
            @Override
            public void write(int value) {
                send(Kind.DATA, Map.of(), new byte[] {(byte) value});
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                send(Kind.DATA, Map.of(), Arrays.copyOfRange(bytes, offset, offset + length));
            }
        };
    }
}

package dev.assay.server;

import dev.assay.Request;
import dev.assay.wire.Wire;
import io.vertx.core.buffer.Buffer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** A request in JSON, with its rows. It is kept in memory, and counts against the budget as its bytes arrive. */
final class JsonBody implements Body {
    static final int MOST_BYTES = 10 << 20;

    private final Budget.Claim memory;
    private final boolean gzipped;
    private volatile Buffer bytes = Buffer.buffer();

    JsonBody(Budget.Claim memory, boolean gzipped) {
        this.memory = memory;
        this.gzipped = gzipped;
    }

    @Override
    public long mostBytes() {
        return MOST_BYTES;
    }

    @Override
    public int secondsToArrive() {
        return 60;
    }

    @Override
    public Refusal tooLong() {
        return Refusal.tooLarge("the request is larger than the limit of " + (MOST_BYTES >> 20)
                + " MiB. Send fewer rows at once, or upload them as a file.");
    }

    @Override
    public void append(Buffer piece) {
        memory.add(Footprint.ofReceiving(piece.length()));
        bytes.appendBuffer(piece);
    }

    @Override
    public Job read() {
        byte[] json = gzipped ? unpack(bytes.getBytes()) : bytes.getBytes();
        close();
        memory.add(Footprint.ofParsing(json));
        Map<String, @Nullable Object> members = Wire.read(json, "the request");
        Request request = Request.fromMap(members);
        return new Job(request, request::input, request::systems, countRows(members));
    }

    /** Drops the bytes, as a kept-alive connection may still refer to this object. */
    @Override
    public void close() {
        bytes = Buffer.buffer();
    }

    private byte[] unpack(byte[] packed) {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            byte[] json = in.readNBytes(MOST_BYTES + 1);
            if (json.length > MOST_BYTES) {
                throw tooLong();
            }
            memory.add(json.length);
            return json;
        } catch (IOException e) {
            throw Refusal.badInput(
                    "the body is not whole gzip, as its Content-Encoding says. Send it again, or without that header.");
        }
    }

    private static long countRows(Object owner) {
        if (!(owner instanceof Map<?, ?> members)) {
            return 0;
        }
        return members.get("systems") instanceof List<?> systems
                ? systems.stream().mapToLong(JsonBody::countRows).sum()
                : members.get("rows") instanceof List<?> rows ? rows.size() : 0;
    }
}

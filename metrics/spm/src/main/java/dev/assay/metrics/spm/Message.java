package dev.assay.metrics.spm;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The fields of one protocol buffer, by number. Protobuf's own jar would clash with the one in Spark or Hadoop. Bad
 * bytes throw {@link IllegalArgumentException}.
 */
final class Message {
    private final Map<Long, List<ByteBuffer>> fields = new HashMap<>();

    Message(ByteBuffer bytes) {
        while (bytes.hasRemaining()) {
            long tag = varint(bytes);
            long length =
                    switch ((int) tag & 7) {
                        case 0 -> varintLength(bytes);
                        case 1 -> Long.BYTES;
                        case 2 -> varint(bytes);
                        case 5 -> Integer.BYTES;
                        default -> -1;
                    };
            if (length < 0 || length > bytes.remaining()) {
                throw damaged();
            }
            fields.computeIfAbsent(tag >>> 3, number -> new ArrayList<>(1))
                    .add(bytes.slice(bytes.position(), (int) length));
            bytes.position(bytes.position() + (int) length);
        }
    }

    static IllegalArgumentException damaged() {
        return new IllegalArgumentException("it is damaged, or another kind of file");
    }

    List<ByteBuffer> all(long field) {
        return fields.getOrDefault(field, List.of());
    }

    /** Returns a field's last value, which is empty if there is none. */
    ByteBuffer bytes(long field) {
        List<ByteBuffer> values = all(field);
        return (values.isEmpty()
                        ? ByteBuffer.allocate(0)
                        : values.get(values.size() - 1).slice())
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    String text(long field) {
        ByteBuffer bytes = bytes(field);
        return new String(bytes.array(), bytes.arrayOffset(), bytes.remaining(), StandardCharsets.UTF_8);
    }

    long integer(long field, long otherwise) {
        return all(field).isEmpty() ? otherwise : varint(bytes(field));
    }

    boolean flag(long field, boolean otherwise) {
        return integer(field, otherwise ? 1 : 0) != 0;
    }

    float number(long field) {
        ByteBuffer bytes = bytes(field);
        if (bytes.hasRemaining() && bytes.remaining() != Float.BYTES) {
            throw damaged();
        }
        return bytes.hasRemaining() ? bytes.getFloat() : 0;
    }

    private static int varintLength(ByteBuffer bytes) {
        ByteBuffer ahead = bytes.slice();
        varint(ahead);
        return ahead.position();
    }

    private static long varint(ByteBuffer bytes) {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE && bytes.hasRemaining(); shift += 7) {
            byte next = bytes.get();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw damaged();
    }
}

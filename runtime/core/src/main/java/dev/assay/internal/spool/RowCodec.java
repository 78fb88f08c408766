package dev.assay.internal.spool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.internal.fields.MatchedRow;
import dev.assay.spi.format.Header;
import dev.assay.spi.format.Numeral;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.Unreadable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns rows into bytes and back. JSON would lose a cell's error, and how a number is written. */
final class RowCodec {
    private enum Tag {
        NULL,
        FALSE,
        TRUE,
        TEXT,
        CHARS,
        NUMBER,
        LIST,
        OBJECT,
        UNREADABLE,
        OTHER,
        ROW,
        MATCHED_ROW;

        @SuppressWarnings("EnumOrdinal") // The bytes do not outlive the process.
        byte code() {
            return (byte) ordinal();
        }
    }

    private record Columns(List<String> names, boolean cells) {}

    private static final Tag[] TAGS = Tag.values();

    /** Rows that share their names still do when they are read back. */
    private final List<List<String>> names = new ArrayList<>();

    private final Map<Columns, Integer> numberOfNames = new HashMap<>();
    /** Values that no file holds, but a Java program's rows may. Those are in memory anyway. */
    private final List<Object> others = new ArrayList<>();

    private ByteBuffer out = ByteBuffer.allocate(1024);

    /** Returns the values' bytes, up to the buffer's position. They last until the next call. */
    ByteBuffer encode(Object... values) {
        out.clear();
        for (Object value : values) {
            write(value);
        }
        return out;
    }

    @Nullable
    Object decode(ByteBuffer in) {
        Tag tag = TAGS[in.get()];
        int count = in.getInt();
        return switch (tag) {
            case NULL -> null;
            case FALSE -> false;
            case TRUE -> true;
            case TEXT -> {
                in.position(in.position() + count);
                yield new String(in.array(), in.arrayOffset() + in.position() - count, count, UTF_8);
            }
            case CHARS -> {
                String text = in.asCharBuffer().limit(count).toString();
                in.position(in.position() + 2 * count);
                yield text;
            }
            case NUMBER -> new Numeral(String.valueOf(decode(in)));
            case UNREADABLE -> new Unreadable(String.valueOf(decode(in)));
            case OTHER -> others.get(count);
            case LIST -> Arrays.asList(decode(in, count));
            case OBJECT -> {
                Map<@Nullable Object, @Nullable Object> object = new LinkedHashMap<>();
                for (int i = 0; i < count; i++) {
                    object.put(decode(in), decode(in));
                }
                yield object;
            }
            case ROW -> new RawRow(names.get(count), decode(in, names.get(count).size()));
            case MATCHED_ROW -> {
                Object id = decode(in);
                String missingFrom = (String) decode(in);
                List<RawRow> references = new ArrayList<>(count);
                for (int i = 0; i < count; i++) {
                    references.add(decodeRow(in));
                }
                yield new MatchedRow(decodeRow(in), id, references, missingFrom);
            }
        };
    }

    RawRow decodeRow(ByteBuffer in) {
        return (RawRow) Objects.requireNonNull(decode(in));
    }

    private @Nullable Object[] decode(ByteBuffer in, int count) {
        @Nullable Object[] values = new Object[count];
        for (int i = 0; i < count; i++) {
            values[i] = decode(in);
        }
        return values;
    }

    private void write(@Nullable Object value) {
        if (value instanceof String text) {
            writeText(text);
        } else if (value == null) {
            start(Tag.NULL, 0, 0);
        } else if (value instanceof Boolean flag) {
            start(flag ? Tag.TRUE : Tag.FALSE, 0, 0);
        } else if (value instanceof Numeral) {
            start(Tag.NUMBER, 0, 0);
            writeText(value.toString());
        } else if (value instanceof List<?> items) {
            start(Tag.LIST, items.size(), 0);
            items.forEach(this::write);
        } else if (value instanceof Map<?, ?> object) {
            start(Tag.OBJECT, object.size(), 0);
            for (Map.Entry<?, ?> member : object.entrySet()) {
                write(member.getKey());
                write(member.getValue());
            }
        } else if (value instanceof Unreadable unreadable) {
            start(Tag.UNREADABLE, 0, 0);
            writeText(unreadable.problem());
        } else if (value instanceof RawRow row) {
            writeRow(row);
        } else {
            start(Tag.OTHER, others.size(), 0);
            others.add(value);
        }
    }

    private void writeRow(RawRow row) {
        if (row instanceof MatchedRow matched) {
            start(Tag.MATCHED_ROW, matched.references().size(), 0);
            write(matched.id());
            write(matched.missingFrom());
            matched.references().forEach(this::writeRow);
        }
        int number = numberOfNames.computeIfAbsent(new Columns(row.names(), row.names() instanceof Header), added -> {
            names.add(added.names());
            return names.size() - 1;
        });
        start(Tag.ROW, number, 0);
        for (int i = 0; i < row.names().size(); i++) {
            write(row.value(i));
        }
    }

    private void writeText(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        // JSON can hold half a surrogate pair, which UTF-8 turns into a question mark.
        if (text.equals(new String(bytes, UTF_8))) {
            start(Tag.TEXT, bytes.length, bytes.length);
            out.put(bytes);
        } else {
            start(Tag.CHARS, text.length(), 2 * text.length());
            out.asCharBuffer().put(text);
            out.position(out.position() + 2 * text.length());
        }
    }

    private void start(Tag tag, int count, int bytesToFollow) {
        int needed = 1 + Integer.BYTES + bytesToFollow;
        if (out.remaining() < needed) {
            out = ByteBuffer.allocate(2 * out.capacity() + needed).put(out.flip());
        }
        out.put(tag.code()).putInt(count);
    }
}

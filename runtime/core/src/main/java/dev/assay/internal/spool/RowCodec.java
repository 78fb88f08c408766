package dev.assay.internal.spool;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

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
        LATIN1,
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

    private static final Tag[] TAGS = Tag.values();

    /** Rows that share their names still do when they are read back. */
    private final List<List<String>> names = new ArrayList<>();

    /** By the names, and whether they head a table's cells. */
    private final Map<List<?>, Integer> numberOfNames = new HashMap<>();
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
            case LATIN1 -> {
                in.position(in.position() + count);
                yield new String(in.array(), in.arrayOffset() + in.position() - count, count, ISO_8859_1);
            }
            case CHARS -> {
                char[] chars = new char[count];
                in.asCharBuffer().get(chars);
                in.position(in.position() + 2 * count);
                yield new String(chars);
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
        Integer number = numberOfNames.putIfAbsent(List.of(row.names(), row.names() instanceof Header), names.size());
        start(Tag.ROW, number == null ? names.size() : number, 0);
        if (number == null) {
            names.add(row.names());
        }
        for (int i = 0; i < row.names().size(); i++) {
            write(row.value(i));
        }
    }

    /** Java holds a text in one of these two forms, so each is a plain copy. UTF-8 would lose half a surrogate pair. */
    private void writeText(String text) {
        byte[] bytes = text.getBytes(ISO_8859_1);
        if (text.equals(new String(bytes, ISO_8859_1))) {
            start(Tag.LATIN1, bytes.length, bytes.length);
            out.put(bytes);
        } else {
            start(Tag.CHARS, text.length(), 2 * text.length());
            out.asCharBuffer().put(text.toCharArray());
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

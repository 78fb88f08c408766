package dev.assay.spi.format;

import dev.assay.api.Utf8Text;
import java.util.AbstractList;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** A column's list, in which a {@link Utf8Text} becomes a string only if it is read as one. */
public final class UndecodedList extends AbstractList<@Nullable Object> implements RandomAccess {
    private final @Nullable Object[] items;

    public UndecodedList(@Nullable Object[] items) {
        this.items = items;
    }

    @Override
    public @Nullable Object get(int index) {
        return RawRow.decoded(items[index]);
    }

    public @Nullable Object undecoded(int index) {
        return items[index];
    }

    @Override
    public int size() {
        return items.length;
    }
}

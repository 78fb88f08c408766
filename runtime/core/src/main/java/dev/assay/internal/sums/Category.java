package dev.assay.internal.sums;

import org.jspecify.annotations.Nullable;

/** A name under which a metric counts rows, for the score at a {@link RowLayout#slot}. */
public record Category(int slot, String name) {
    // A record's own equals is linked on first use, which costs a short run a tenth of its time.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Category that && slot == that.slot && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return 31 * name.hashCode() + slot;
    }
}

package dev.assay.internal.sums;

/** A name under which a metric counts rows, for the score at a {@link RowLayout#slot}. */
public record Category(int slot, String name) {}

package dev.assay.internal.stats;

/** Two systems, by their places in the input. */
public record Pair(int system, int baseline) {}

package dev.assay.internal.agree;

import dev.assay.internal.results.Range;

/** A number with its 95% interval. */
public record Measure(double value, Range ci95) {}

/** Metrics of numbers: {@code numeric_match} and {@code value}. */
@NullMarked
package dev.assay.metrics.numeric;

import org.jspecify.annotations.NullMarked;

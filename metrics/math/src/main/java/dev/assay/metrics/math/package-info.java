/**
 * The {@code math} metric. {@code FinalAnswer} finds an answer, {@code Notation} gives it one spelling, {@code Parser}
 * makes a tree of it, and {@code Equality} compares two trees by their values at seeded points.
 */
@NullMarked
package dev.assay.metrics.math;

import org.jspecify.annotations.NullMarked;

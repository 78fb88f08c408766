/** Intervals and significance tests, on the additive statistics of any metric. */
@NullMarked
package dev.assay.internal.stats;

import org.jspecify.annotations.NullMarked;

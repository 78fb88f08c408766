/** The {@code numeric_match} metric. */
@NullMarked
package dev.assay.metrics.numeric;

import org.jspecify.annotations.NullMarked;

/** Exact match and token F1, as SQuAD scores them. */
@NullMarked
package dev.assay.metrics.match;

import org.jspecify.annotations.NullMarked;

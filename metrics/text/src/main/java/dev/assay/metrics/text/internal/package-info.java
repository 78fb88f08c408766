/** Kernels that the built-in metrics share. Not public API. */
@NullMarked
package dev.assay.metrics.text.internal;

import org.jspecify.annotations.NullMarked;

/** The {@code accuracy} and {@code macro_f1} metrics. */
@NullMarked
package dev.assay.metrics.labels;

import org.jspecify.annotations.NullMarked;

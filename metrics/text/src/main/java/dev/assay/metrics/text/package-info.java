/** The tokenisers of the built-in metrics, for any metric that wants the same tokens. */
@NullMarked
package dev.assay.metrics.text;

import org.jspecify.annotations.NullMarked;

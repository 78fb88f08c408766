/** A language model as the judge. */
@NullMarked
package dev.assay.metrics.judge;

import org.jspecify.annotations.NullMarked;

/** Runs metrics over an input: chunks become batches, batches statistics, and statistics a tally. */
@NullMarked
package dev.assay.internal.run;

import org.jspecify.annotations.NullMarked;

/** From a tally to a report, and from scored batches to per-row output. */
@NullMarked
package dev.assay.internal.report;

import org.jspecify.annotations.NullMarked;

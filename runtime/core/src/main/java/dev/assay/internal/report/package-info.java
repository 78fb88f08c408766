/** Turns a tally into results. */
@NullMarked
package dev.assay.internal.report;

import org.jspecify.annotations.NullMarked;

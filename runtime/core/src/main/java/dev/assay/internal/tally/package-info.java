/** All that is kept of scored rows, in a form that merges and can be stored. */
@NullMarked
package dev.assay.internal.tally;

import org.jspecify.annotations.NullMarked;

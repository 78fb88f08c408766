/** Assay as a library. Start at {@link dev.assay.Assay}; everything under {@code internal} may change in any release. */
@NullMarked
package dev.assay;

import org.jspecify.annotations.NullMarked;

/** Brings predictions and references from different files into one row. */
@NullMarked
package dev.assay.internal.join;

import org.jspecify.annotations.NullMarked;

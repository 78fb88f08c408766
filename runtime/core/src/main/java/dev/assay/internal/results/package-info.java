/** The plain values that results are made of. */
@NullMarked
package dev.assay.internal.results;

import org.jspecify.annotations.NullMarked;

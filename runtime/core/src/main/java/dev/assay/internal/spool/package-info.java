/** Keeps on disk what is read out of order, so that the heap holds only an index. */
@NullMarked
package dev.assay.internal.spool;

import org.jspecify.annotations.NullMarked;

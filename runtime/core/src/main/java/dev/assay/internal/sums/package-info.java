/** Sums of rows' statistics that come out the same in any order, on any number of threads or shards. */
@NullMarked
package dev.assay.internal.sums;

import org.jspecify.annotations.NullMarked;

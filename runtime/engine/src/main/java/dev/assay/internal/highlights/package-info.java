/** What the page shows of single rows, in bounded memory. Like the sums, it merges across shards. */
@NullMarked
package dev.assay.internal.highlights;

import org.jspecify.annotations.NullMarked;

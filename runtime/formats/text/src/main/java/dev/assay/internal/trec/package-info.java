/** Retrieval runs and their judgments, as one row for each query. */
@NullMarked
package dev.assay.internal.trec;

import org.jspecify.annotations.NullMarked;

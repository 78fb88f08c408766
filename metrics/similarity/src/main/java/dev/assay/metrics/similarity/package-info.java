/** The cosine of sentence embeddings, with the numbers of sentence-transformers. */
@NullMarked
package dev.assay.metrics.similarity;

import org.jspecify.annotations.NullMarked;

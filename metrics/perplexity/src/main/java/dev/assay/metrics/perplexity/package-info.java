/** Perplexity, from the log-probabilities in a row or from a language model. */
@NullMarked
package dev.assay.metrics.perplexity;

import org.jspecify.annotations.NullMarked;

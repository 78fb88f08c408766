/** Sequence classifiers and entailment, with the numbers of transformers. */
@NullMarked
package dev.assay.metrics.classifier;

import org.jspecify.annotations.NullMarked;

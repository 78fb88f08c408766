/** Scores a question by several samples of its answer: pass@K, pass^K and maj@K. */
@NullMarked
package dev.assay.internal.samples;

import org.jspecify.annotations.NullMarked;

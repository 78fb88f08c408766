/** Ranking metrics, equal to trec_eval. */
@NullMarked
package dev.assay.metrics.ranking;

import org.jspecify.annotations.NullMarked;

/**
 * The interface between Assay and a metric. Start at {@link dev.assay.api.Metric}.
 *
 * <p>A metric turns each row into a few statistics that add up, and any sum of them into a score. From that alone the
 * engine derives row scores, corpus scores, groups, threads, shards, intervals and paired tests.
 *
 * <p>Metrics implement {@code Metric}, {@code MetricFamily}, {@code Scorer}, {@code Prepass} and {@code Derivation},
 * and tokenisers {@code TokenizerProvider}. These grow by default methods only. The engine implements the other interfaces, which may gain methods.
 */
@NullMarked
package dev.assay.api;

import org.jspecify.annotations.NullMarked;

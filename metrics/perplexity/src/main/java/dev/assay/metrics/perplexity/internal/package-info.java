/** What perplexity asks of a model backend, so that its own jar needs no native library. Not a public API. */
@NullMarked
package dev.assay.metrics.perplexity.internal;

import org.jspecify.annotations.NullMarked;

/** The native side: libraries, threads, and models that several scorers share. Not a public API. */
@NullMarked
package dev.assay.metrics.models.internal.runtime;

import org.jspecify.annotations.NullMarked;

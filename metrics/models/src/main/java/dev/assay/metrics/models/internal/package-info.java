/** Hugging Face models as the model metrics use them. Not a public API. */
@NullMarked
package dev.assay.metrics.models.internal;

import org.jspecify.annotations.NullMarked;

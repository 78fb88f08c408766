/** A model's own tokenizer, set up as transformers sets it up. Not a public API. */
@NullMarked
package dev.assay.metrics.models.internal.tokens;

import org.jspecify.annotations.NullMarked;

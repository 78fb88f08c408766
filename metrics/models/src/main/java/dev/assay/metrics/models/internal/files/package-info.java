/** A model's files, from a folder or from the Hugging Face hub and its cache. Not a public API. */
@NullMarked
package dev.assay.metrics.models.internal.files;

import org.jspecify.annotations.NullMarked;

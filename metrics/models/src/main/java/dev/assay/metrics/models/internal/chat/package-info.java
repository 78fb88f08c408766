/** Runs a model's chat template with Jinjava, as transformers runs it with Jinja. */
@NullMarked
package dev.assay.metrics.models.internal.chat;

import org.jspecify.annotations.NullMarked;

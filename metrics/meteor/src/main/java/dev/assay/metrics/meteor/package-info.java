/** The {@code meteor} metric. */
@NullMarked
package dev.assay.metrics.meteor;

import org.jspecify.annotations.NullMarked;

/** The {@code json_match} and {@code tool_calls} metrics. */
@NullMarked
package dev.assay.metrics.json;

import org.jspecify.annotations.NullMarked;

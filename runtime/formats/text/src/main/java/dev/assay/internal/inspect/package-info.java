/** Reads Inspect's {@code .eval} logs. */
@NullMarked
package dev.assay.internal.inspect;

import org.jspecify.annotations.NullMarked;

/** Sources of rows, as the core reads and wraps them. */
@NullMarked
package dev.assay.internal.rows;

import org.jspecify.annotations.NullMarked;

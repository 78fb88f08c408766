/** Rows as files have them, and the interface through which file formats plug in. */
@NullMarked
package dev.assay.internal.rows;

import org.jspecify.annotations.NullMarked;

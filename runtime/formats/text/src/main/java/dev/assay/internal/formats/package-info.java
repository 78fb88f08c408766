/** Chooses the reader for each file. */
@NullMarked
package dev.assay.internal.formats;

import org.jspecify.annotations.NullMarked;

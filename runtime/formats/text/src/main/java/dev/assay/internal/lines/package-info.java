/** Cuts UTF-8 into blocks of whole lines. */
@NullMarked
package dev.assay.internal.lines;

import org.jspecify.annotations.NullMarked;

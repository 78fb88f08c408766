/** The working for one row, as data that the terminal and the page each draw. */
@NullMarked
package dev.assay.internal.explain;

import org.jspecify.annotations.NullMarked;

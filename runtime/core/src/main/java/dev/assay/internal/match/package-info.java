/** Decides which rows meet: predictions and their references, or the rows of several systems. */
@NullMarked
package dev.assay.internal.match;

import org.jspecify.annotations.NullMarked;

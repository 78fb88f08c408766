/** Chooses the files of an input, and the format that reads each. */
@NullMarked
package dev.assay.internal.input;

import org.jspecify.annotations.NullMarked;

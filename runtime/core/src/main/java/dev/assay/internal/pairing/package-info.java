/** Lines up the rows of several systems. */
@NullMarked
package dev.assay.internal.pairing;

import org.jspecify.annotations.NullMarked;

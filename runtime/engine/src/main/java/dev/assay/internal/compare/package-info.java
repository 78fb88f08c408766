/** Several systems on the same rows: pairing them, and testing their differences. */
@NullMarked
package dev.assay.internal.compare;

import org.jspecify.annotations.NullMarked;

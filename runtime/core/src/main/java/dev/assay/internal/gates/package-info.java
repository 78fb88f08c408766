/** Decides whether results pass what a request demands of them. */
@NullMarked
package dev.assay.internal.gates;

import org.jspecify.annotations.NullMarked;

/** From bytes to raw rows. Reading is serial and does as little as it can; parsing happens on the workers. */
@NullMarked
package dev.assay.internal.input;

import org.jspecify.annotations.NullMarked;

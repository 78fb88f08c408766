/** Text without columns, with one prediction or reference on each line. */
@NullMarked
package dev.assay.internal.plaintext;

import org.jspecify.annotations.NullMarked;

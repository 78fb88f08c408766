/** A file whose rows have named columns, in whichever format. */
@NullMarked
package dev.assay.internal.tablefile;

import org.jspecify.annotations.NullMarked;

/** A file whose rows have named columns, in whichever format. */
@NullMarked
package dev.assay.internal.table;

import org.jspecify.annotations.NullMarked;

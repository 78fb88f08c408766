/** CSV and TSV, whose dialect is told from their first lines. */
@NullMarked
package dev.assay.internal.csv;

import org.jspecify.annotations.NullMarked;

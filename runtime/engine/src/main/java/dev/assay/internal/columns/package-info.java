/** What columns are called, and what can be written in a cell, whatever the format. */
@NullMarked
package dev.assay.internal.columns;

import org.jspecify.annotations.NullMarked;

/** JSON that is not one row on each line: arrays, and objects that hold rows or columns. */
@NullMarked
package dev.assay.internal.jsonfile;

import org.jspecify.annotations.NullMarked;

/** Finished results as plain data, their JSON form, and the interface through which renderers plug in. */
@NullMarked
package dev.assay.internal.results;

import org.jspecify.annotations.NullMarked;

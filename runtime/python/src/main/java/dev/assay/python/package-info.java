/** The process that the Python package starts, and talks to over its standard streams. */
@NullMarked
package dev.assay.python;

import org.jspecify.annotations.NullMarked;

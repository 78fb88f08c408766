/** One renderer for each output format. */
@NullMarked
package dev.assay.internal.render;

import org.jspecify.annotations.NullMarked;

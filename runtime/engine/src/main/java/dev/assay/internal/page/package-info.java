/** The self-contained HTML page. It has no script, and loads nothing. */
@NullMarked
package dev.assay.internal.page;

import org.jspecify.annotations.NullMarked;

/** The self-contained HTML page. */
@NullMarked
package dev.assay.internal.page;

import org.jspecify.annotations.NullMarked;

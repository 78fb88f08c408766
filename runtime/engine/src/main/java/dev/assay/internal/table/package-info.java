/** Reports as tables of text, which the terminal, Markdown and the page each draw in their own way. */
@NullMarked
package dev.assay.internal.table;

import org.jspecify.annotations.NullMarked;

/** What formats and the core both need to read bytes, text, JSON and tables within the limits. */
@NullMarked
package dev.assay.spi.format.support;

import org.jspecify.annotations.NullMarked;

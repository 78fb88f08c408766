/**
 * How a file format plugs in: it implements {@link dev.assay.spi.format.FileFormat}, and turns bytes into rows. This is
 * for Assay's own format jars, and may change in any release.
 */
@NullMarked
package dev.assay.spi.format;

import org.jspecify.annotations.NullMarked;

/**
 * What a renderer stands on. A result lays itself out as a {@link dev.assay.spi.render.Document} of tables, notes and plots,
 * and a {@link dev.assay.spi.render.Renderer} draws that without knowing which result it was. All texts are raw: whoever
 * draws one must make it safe.
 */
@NullMarked
package dev.assay.spi.render;

import org.jspecify.annotations.NullMarked;

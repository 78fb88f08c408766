/** The rules that find an answer inside a longer text. */
@NullMarked
package dev.assay.internal.extract;

import org.jspecify.annotations.NullMarked;

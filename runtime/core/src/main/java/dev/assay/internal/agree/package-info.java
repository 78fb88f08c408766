/** How well row scores agree with labels that people gave. */
@NullMarked
package dev.assay.internal.agree;

import org.jspecify.annotations.NullMarked;

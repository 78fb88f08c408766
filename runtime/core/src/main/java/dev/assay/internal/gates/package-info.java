/** What a request demands of its results. */
@NullMarked
package dev.assay.internal.gates;

import org.jspecify.annotations.NullMarked;

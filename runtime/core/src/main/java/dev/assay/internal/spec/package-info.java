/** From the text of a spec to an open scorer with its signature. */
@NullMarked
package dev.assay.internal.spec;

import org.jspecify.annotations.NullMarked;

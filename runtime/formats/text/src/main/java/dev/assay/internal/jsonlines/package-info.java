/** JSON Lines, whose rows can be found without parsing them, and so are parsed in parallel. */
@NullMarked
package dev.assay.internal.jsonlines;

import org.jspecify.annotations.NullMarked;

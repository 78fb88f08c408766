/** Makes users' text safe to show. */
@NullMarked
package dev.assay.internal.text;

import org.jspecify.annotations.NullMarked;

/** Tells the formats apart, and reads those that are cut at line ends. */
@NullMarked
package dev.assay.internal.formats;

import org.jspecify.annotations.NullMarked;

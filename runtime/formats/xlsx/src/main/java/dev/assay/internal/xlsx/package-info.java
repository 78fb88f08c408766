/** Workbooks, streamed with the zip and XML readers of the JDK, so that every limit can be held. */
@NullMarked
package dev.assay.internal.xlsx;

import org.jspecify.annotations.NullMarked;

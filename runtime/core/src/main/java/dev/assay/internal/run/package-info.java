/** Takes rows through the metrics, on several threads, and hands them on in input order. */
@NullMarked
package dev.assay.internal.run;

import org.jspecify.annotations.NullMarked;

/** Parquet, a page at a time, without Hadoop or native code. */
@NullMarked
package dev.assay.internal.parquet;

import org.jspecify.annotations.NullMarked;

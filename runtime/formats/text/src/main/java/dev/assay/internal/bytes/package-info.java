/** Streams of bytes and characters, and the limits that keep a reader's memory bounded. */
@NullMarked
package dev.assay.internal.bytes;

import org.jspecify.annotations.NullMarked;

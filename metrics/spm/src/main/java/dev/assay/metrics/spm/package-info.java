/** The pieces of a SentencePiece model, found with no native code. */
@NullMarked
package dev.assay.metrics.spm;

import org.jspecify.annotations.NullMarked;

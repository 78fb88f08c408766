/** The ROUGE family (Lin, 2004), equal to rouge-score 0.1.2 or, on request, to ROUGE-1.5.5. */
@NullMarked
package dev.assay.metrics.rouge;

import org.jspecify.annotations.NullMarked;

/** BERTScore (Zhang, Kishore, Wu, Weinberger and Artzi, 2020). */
@NullMarked
package dev.assay.metrics.bertscore;

import org.jspecify.annotations.NullMarked;

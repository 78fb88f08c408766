/** BLEU, equal to sacreBLEU 2.6.0. */
@NullMarked
package dev.assay.metrics.bleu;

import org.jspecify.annotations.NullMarked;

/** TER, equal to sacreBLEU, and WER and CER, equal to jiwer. */
@NullMarked
package dev.assay.metrics.edit;

import org.jspecify.annotations.NullMarked;

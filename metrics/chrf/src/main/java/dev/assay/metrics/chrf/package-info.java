/** chrF and chrF++, equal to sacreBLEU. */
@NullMarked
package dev.assay.metrics.chrf;

import org.jspecify.annotations.NullMarked;

/** Tests that any metric can inherit. Start at {@link dev.assay.testkit.MetricContract}. */
@NullMarked
package dev.assay.testkit;

import org.jspecify.annotations.NullMarked;

/** JMH benchmarks. */
@NullMarked
package dev.assay.bench;

import org.jspecify.annotations.NullMarked;

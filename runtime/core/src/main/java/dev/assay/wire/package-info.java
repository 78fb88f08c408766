/** What Assay's server, Lambda function and Python worker share. It is no public API, and may change in any release. */
@NullMarked
package dev.assay.wire;

import org.jspecify.annotations.NullMarked;

/** The messages that name a request's settings. */
@NullMarked
package dev.assay.internal.settings;

import org.jspecify.annotations.NullMarked;

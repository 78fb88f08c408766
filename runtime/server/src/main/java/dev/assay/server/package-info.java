/** The HTTP server. Nothing here is API. */
@NullMarked
package dev.assay.server;

import org.jspecify.annotations.NullMarked;

/** What the formats that are parsed in order share: headers, and chunks of rows. */
@NullMarked
package dev.assay.internal.records;

import org.jspecify.annotations.NullMarked;

/** JSON as plain maps and lists, on Jackson's streaming parser alone, which loads quickly. */
@NullMarked
package dev.assay.internal.json;

import org.jspecify.annotations.NullMarked;

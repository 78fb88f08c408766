/** From a raw row's columns to the typed fields that metrics ask for. */
@NullMarked
package dev.assay.internal.fields;

import org.jspecify.annotations.NullMarked;

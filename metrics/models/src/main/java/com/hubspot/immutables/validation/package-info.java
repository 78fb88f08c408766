/** Stands in for a jar that Jinjava links to. That jar declares no licence, so Assay does not ship it. */
@NullMarked
package com.hubspot.immutables.validation;

import org.jspecify.annotations.NullMarked;

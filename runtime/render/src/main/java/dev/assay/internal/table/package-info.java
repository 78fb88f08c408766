/** The tables and text helpers that every format for people shares. */
@NullMarked
package dev.assay.internal.table;

import org.jspecify.annotations.NullMarked;

/** From a stored file to its text: compression, encoding and line ends. */
@NullMarked
package dev.assay.internal.textfile;

import org.jspecify.annotations.NullMarked;

/** The {@code assay} command. Its flags are a contract; its classes are not. */
@NullMarked
package dev.assay.cli;

import org.jspecify.annotations.NullMarked;

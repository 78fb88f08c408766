/** The AWS Lambda function. */
@NullMarked
package dev.assay.lambda;

import org.jspecify.annotations.NullMarked;

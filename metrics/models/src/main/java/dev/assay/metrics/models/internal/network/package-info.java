/** Writes an ONNX graph for a model's architecture, over its safetensors files, and runs it. Not a public API. */
@NullMarked
package dev.assay.metrics.models.internal.network;

import org.jspecify.annotations.NullMarked;

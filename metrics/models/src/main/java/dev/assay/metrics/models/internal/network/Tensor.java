package dev.assay.metrics.models.internal.network;

import java.util.Arrays;
import java.util.List;

/**
 * Where a tensor lies, in bytes from the start of its file.
 *
 * @param byColumn whether it is a matrix that is stored one column after another, as in some checkpoints from TensorFlow
 */
record Tensor(String file, Type type, List<Long> shape, long offset, long length, boolean byColumn) {
    /** The types that weights may have. */
    enum Type {
        F32(4, Graph.FLOAT),
        F16(2, Graph.FLOAT16),
        BF16(2, Graph.BFLOAT16);

        final int bytes;
        final int onnxType;

        Type(int bytes, int onnxType) {
            this.bytes = bytes;
            this.onnxType = onnxType;
        }
    }

    Tensor(String file, Type type, List<Long> shape, long offset, long length) {
        this(file, type, shape, offset, length, false);
    }

    /** Returns the same bytes, read row by row in another shape. */
    Tensor reshaped(long... dimensions) {
        return new Tensor(file, type, Arrays.stream(dimensions).boxed().toList(), offset, length);
    }

    /** Returns some rows of a matrix that is stored by row. */
    Tensor rows(long from, long to) {
        long rowBytes = length / shape.get(0);
        return new Tensor(
                file, type, List.of(to - from, shape.get(1)), offset + from * rowBytes, (to - from) * rowBytes);
    }
}

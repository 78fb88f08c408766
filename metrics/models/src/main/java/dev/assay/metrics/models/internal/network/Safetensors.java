package dev.assay.metrics.models.internal.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.api.AssayException;
import dev.assay.api.EnvironmentException;
import dev.assay.metrics.models.internal.files.Settings;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Reads the header of a safetensors file: 8 bytes of length, then JSON that says where each tensor lies. */
final class Safetensors {
    private static final int MAX_HEADER_BYTES = 32 << 20;

    private Safetensors() {}

    /** Returns the tensors of a {@link Tensor.Type}, each known to lie within the file. */
    static Map<String, Tensor> read(Path folder, String file, Function<String, AssayException> fault) {
        try (RandomAccessFile in = new RandomAccessFile(folder.resolve(file).toFile(), "r")) {
            long size = in.length();
            long headerBytes = size < Long.BYTES ? -1 : Long.reverseBytes(in.readLong());
            if (headerBytes < 0 || headerBytes > Math.min(MAX_HEADER_BYTES, size - Long.BYTES)) {
                throw fault.apply("it has no safetensors header (a git clone without LFS holds only a pointer)");
            }
            byte[] header = new byte[(int) headerBytes];
            in.readFully(header);
            return tensors(Settings.parse(new String(header, UTF_8), fault), file, Long.BYTES + headerBytes, size);
        } catch (IOException e) {
            throw new EnvironmentException("cannot read " + folder.resolve(file) + " (" + e + ").", e);
        }
    }

    private static Map<String, Tensor> tensors(Settings header, String file, long dataStart, long size) {
        Map<String, Tensor> tensors = new HashMap<>();
        List<long[]> ranges = new ArrayList<>();
        for (String name : header.keys()) {
            if (name.equals("__metadata__")) {
                continue;
            }
            Settings entry = header.object(name);
            long[] range = entry.counts("data_offsets");
            if (range.length != 2 || range[0] > range[1]) {
                throw header.fault("a tensor's offsets are not a range");
            } else if (range[1] > size - dataStart) {
                throw header.fault("it is cut short, at " + size + " bytes");
            }
            ranges.add(range);
            long length = range[1] - range[0];
            for (Tensor.Type type : Tensor.Type.values()) {
                if (type.name().equals(entry.text("dtype"))) {
                    long[] shape = entry.counts("shape");
                    if (Arrays.stream(shape).asDoubleStream().reduce(type.bytes, (a, b) -> a * b) != (double) length) {
                        throw header.fault("a tensor's shape does not fit its bytes");
                    }
                    List<Long> dimensions = Arrays.stream(shape).boxed().toList();
                    tensors.put(name, new Tensor(file, type, dimensions, dataStart + range[0], length));
                }
            }
        }
        if (!tile(ranges, size - dataStart)) {
            throw header.fault("its tensors overlap or leave gaps");
        }
        return tensors;
    }

    /** The format requires tensors to fill the data exactly, which exposes most damage to an offset. */
    private static boolean tile(List<long[]> ranges, long dataBytes) {
        ranges.sort(Arrays::compare);
        long end = 0;
        for (long[] range : ranges) {
            if (range[0] != end) {
                return false;
            }
            end = range[1];
        }
        return end == dataBytes;
    }
}

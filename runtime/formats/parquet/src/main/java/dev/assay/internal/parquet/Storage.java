package dev.assay.internal.parquet;

import dev.assay.InputException;
import dev.assay.spi.format.RangedSource;
import dev.assay.spi.format.support.Limits;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;

/** A Parquet file's bytes, and the limits on what they may unpack to. */
final class Storage implements Closeable {
    private final String name;
    private final FileChannel channel;
    private final long size;
    private final long mostHeld = Limits.heldBytes();
    private final Map<CompressionCodec, Decompressor> decompressors = new EnumMap<>(CompressionCodec.class);
    private long expanded;
    private long held;

    Storage(String name, Path file) throws IOException {
        this.name = name;
        this.channel = FileChannel.open(file);
        this.size = channel.size();
    }

    FileMetaData footer() throws IOException {
        // Closing the channel's own stream would close the channel.
        RangedSource.Opener copies =
                (start, end) -> new ByteArrayInputStream(from(start).readNBytes((int) (end - start)));
        return Footer.read(name, size, copies).metadata();
    }

    /** Returns a stream that lasts until the next is asked for. */
    InputStream from(long offset) throws IOException {
        if (offset < 0 || offset > size) {
            throw damaged();
        }
        return new BufferedInputStream(Channels.newInputStream(channel.position(offset)));
    }

    /** Accounts for bytes that a column now holds, or, if negative, has let go of. */
    void hold(long bytes) {
        held += bytes;
        if (held > mostHeld) {
            throw Limits.holdsTooMuch(
                    "one page of each column of " + name,
                    "Leave out the columns that are not scored, save it with a smaller row_group_size, or raise the heap.");
        }
    }

    void expand(long bytes) {
        expanded += bytes;
        Limits.checkExpansion(name, size, expanded);
    }

    byte[] unpack(CompressionCodec codec, byte[] packed, int offset, int length) throws IOException {
        byte[] bytes = new byte[length];
        int stored = packed.length - offset;
        int count;
        if (codec == CompressionCodec.UNCOMPRESSED || length == 0) {
            count = Math.min(stored, length);
            System.arraycopy(packed, offset, bytes, 0, count);
        } else if (codec == CompressionCodec.GZIP) {
            try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed, offset, stored))) {
                count = in.readNBytes(bytes, 0, length) + (in.read() < 0 ? 0 : 1);
            }
        } else {
            count = decompressors
                    .computeIfAbsent(codec, this::decompressor)
                    .decompress(packed, offset, stored, bytes, 0, length);
        }
        if (count != length) {
            throw damaged();
        }
        return bytes;
    }

    InputException damaged() {
        return damaged(name);
    }

    static InputException damaged(String name) {
        return new InputException(name + " is a Parquet file that is damaged or cut short. Save or copy it again.");
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private Decompressor decompressor(CompressionCodec codec) {
        return switch (codec) {
            case SNAPPY -> new SnappyDecompressor();
            case ZSTD -> new ZstdDecompressor();
            case LZ4_RAW -> new Lz4Decompressor();
            default ->
                throw new InputException(
                        name + " is compressed with " + codec + ". Save it with snappy, gzip or zstd.");
        };
    }
}

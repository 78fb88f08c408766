package dev.assay.internal.inspect;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.assay.InputException;
import dev.assay.spi.format.support.CountingStream;
import dev.assay.spi.format.support.JsonValues;
import dev.assay.spi.format.support.Limits;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.output.ThresholdingOutputStream;

/** A log's zip file. The JDK refuses to open one with zstd entries. */
final class LogArchive implements Closeable {
    private static final int ZSTD = 93;

    /** The members that are passed over may nest deeper than a row may. */
    private static final JsonFactory JSON = JsonValues.FACTORY
            .rebuild()
            .streamReadConstraints(StreamReadConstraints.defaults())
            .build();

    final String name;
    private final long packed;
    private final ZipFile zip;
    private final Inflater inflater = new Inflater(true);
    private final Map<String, ZipArchiveEntry> entries = new HashMap<>();
    private long unpacked;

    LogArchive(String name, Path file) throws IOException {
        this.name = name;
        this.packed = Files.size(file);
        try {
            this.zip = ZipFile.builder()
                    .setPath(file)
                    .setIgnoreLocalFileHeader(true)
                    .get();
        } catch (IOException e) {
            throw damaged(name);
        }
        // Inspect appends a sample that it logs again, and the later entry stands.
        Collections.list(zip.getEntries()).forEach(entry -> entries.put(entry.getName(), entry));
    }

    Set<String> paths() {
        return entries.keySet();
    }

    /** Returns the JSON object in an entry, with only some of its members. */
    byte[] read(String path, Predicate<String> wanted) {
        ZipArchiveEntry entry = Objects.requireNonNull(entries.get(path));
        unpacked += entry.getSize();
        Limits.checkExpansion(name, packed, unpacked);
        ByteArrayOutputStream kept = new ByteArrayOutputStream();
        OutputStream bounded = new ThresholdingOutputStream(
                Limits.ROW_BYTES,
                unused -> {
                    throw Limits.rowTooLong(name + ", " + path, "Export the scores alone, with Inspect's samples_df.");
                },
                unused -> kept);
        try (InputStream in = checked(entry);
                JsonParser parser = JSON.createParser(in);
                JsonGenerator out = JSON.createGenerator(bounded)) {
            copy(parser, wanted, out);
        } catch (InputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw damaged(name);
        }
        return kept.toByteArray();
    }

    @Override
    public void close() throws IOException {
        inflater.end();
        zip.close();
    }

    private void copy(JsonParser parser, Predicate<String> wanted, JsonGenerator out) throws IOException {
        if (parser.nextToken() != JsonToken.START_OBJECT) {
            throw damaged(name);
        }
        out.writeStartObject();
        for (String member = parser.nextFieldName(); member != null; member = parser.nextFieldName()) {
            if (wanted.test(member)) {
                out.copyCurrentStructure(parser);
            } else {
                parser.nextToken();
                parser.skipChildren();
            }
        }
        out.writeEndObject();
        // Reading to the end checks the CRC.
        if (parser.nextToken() != null) {
            throw damaged(name);
        }
    }

    /** The limit on expansion goes by the size that an entry declares, so it may hold no more. */
    private InputStream checked(ZipArchiveEntry entry) throws IOException {
        CRC32 checksum = new CRC32();
        return new CountingStream(new CheckedInputStream(unpack(entry), checksum)) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int read = super.read(bytes, offset, length);
                if (count() > entry.getSize() || (read < 0 && checksum.getValue() != entry.getCrc())) {
                    throw damaged(name);
                }
                return read;
            }
        };
    }

    /** Not ZipFile.getInputStream, which needs libraries with native code. Older releases of Inspect used deflate. */
    private InputStream unpack(ZipArchiveEntry entry) throws IOException {
        InputStream raw = zip.getRawInputStream(entry);
        inflater.reset();
        return switch (entry.getMethod()) {
            case ZSTD -> new ZstdInputStream(raw);
            case ZipEntry.DEFLATED -> new InflaterInputStream(raw, inflater, 8192);
            case ZipEntry.STORED -> raw;
            default -> throw damaged(name);
        };
    }

    private static InputException damaged(String name) {
        return new InputException(name + " is an Inspect log that is damaged or cut short. Copy it again.");
    }
}

package dev.assay.internal.xlsx;

import dev.assay.InputException;
import dev.assay.spi.format.support.CountingStream;
import dev.assay.spi.format.support.Limits;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A workbook's zip file, whose parts are unpacked within the limit on expansion and checked against their CRCs. */
final class Archive implements Closeable {
    final String name;
    private final ZipFile zip;
    private final long packed;

    Archive(String name, Path file) throws IOException {
        this.name = name;
        this.packed = Files.size(file);
        try {
            this.zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1);
        } catch (ZipException | EOFException e) {
            throw Part.damaged(name);
        }
    }

    boolean has(String path) {
        return zip.getEntry(path) != null;
    }

    long size(String path) {
        return entry(path).getSize();
    }

    Part part(String path) throws IOException {
        return new Part(name, open(path));
    }

    InputStream open(String path) throws IOException {
        ZipEntry entry = entry(path);
        Limits.checkExpansion(name, packed, entry.getSize());
        CRC32 checksum = new CRC32();
        return new CountingStream(new CheckedInputStream(zip.getInputStream(entry), checksum)) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                try {
                    int read = super.read(bytes, offset, length);
                    if (count() > entry.getSize() || (read < 0 && checksum.getValue() != entry.getCrc())) {
                        throw Part.damaged(name);
                    }
                    return read;
                } catch (ZipException | EOFException e) {
                    throw Part.damaged(name);
                }
            }
        };
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    InputException notAWorkbook() {

        return new InputException(name + " is a zip archive, but no .xlsx workbook. Unpack it; or, if it is an .ods,"
                + " .xlsb or Numbers file, save it as .xlsx or CSV.");
    }

    private ZipEntry entry(String path) {
        ZipEntry entry = zip.getEntry(path);
        if (entry == null) {
            throw Part.damaged(name);
        }
        return entry;
    }
}

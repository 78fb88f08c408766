package dev.assay;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that is not on a disk, but can be read from any place again and again, such as an object in S3. */
public interface Source {
    /** Returns the name that errors show. Its extension hints at the format. */
    String name();

    /** Returns the number of bytes. */
    long size();

    /** Opens the bytes from {@code start} up to {@code end}. */
    InputStream open(long start, long end) throws IOException;

    /** Returns where to copy the bytes, for a format that must be read from a disk. The copy is deleted after the run. */
    default Path spool() throws IOException {
        return Files.createTempFile("assay-", ".spool");
    }
}

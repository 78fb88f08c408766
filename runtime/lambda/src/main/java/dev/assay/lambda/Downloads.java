package dev.assay.lambda;

import dev.assay.Input;
import dev.assay.InputException;
import dev.assay.Source;
import dev.assay.api.AssayException;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Objects as the engine reads them in one run. Only a format that needs to seek is copied to the disk. */
final class Downloads {
    /** Work that reads these objects. */
    interface Reading<T> {
        T run() throws IOException;
    }

    private static final int SMALL_BYTES = 1 << 20;

    private final Storage storage;
    private final AtomicInteger spools = new AtomicInteger();
    private volatile @Nullable RuntimeException fault;
    private @Nullable StoredFile lastSmall;
    private byte[] lastSmallBytes = {};

    Downloads(Storage storage) {
        this.storage = storage;
    }

    Input input(Corpus corpus) {
        return input(corpus.files()).named(corpus.name());
    }

    Input input(List<StoredFile> files) {
        return Input.concat(files.stream()
                .map(file -> Input.of(source(file, file.size(), files.size() > 1)))
                .toList());
    }

    /** {@code diskBytes} is how much of it would be copied to the disk. */
    Source source(StoredFile file, long diskBytes) {
        return source(file, diskBytes, false);
    }

    private Source source(StoredFile file, long diskBytes, boolean oneOfMany) {
        return new Source() {
            @Override
            public String name() {
                return file.key();
            }

            @Override
            public long size() {
                return file.size();
            }

            @Override
            public InputStream open(long start, long end) throws IOException {
                return oneOfMany && file.size() <= SMALL_BYTES
                        ? new ByteArrayInputStream(whole(file), (int) start, (int) (end - start))
                        : Downloads.this.open(file, start, end);
            }

            @Override
            public Path spool() throws IOException {
                return newSpool(name(), diskBytes);
            }
        };
    }

    /** Opens a range, and remembers any fault of S3's for {@link #unbroken}. */
    private InputStream open(StoredFile file, long start, long end) {
        return new FilterInputStream(storage.open(file.upload(), start, end)) {
            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                try {
                    return in.read(bytes, offset, length);
                } catch (RuntimeException e) {
                    fault = e;
                    throw e;
                }
            }
        };
    }

    /** Does some work, and throws what S3 threw, if it did. A format's parser may have caught that, and blamed the file. */
    <T> T unbroken(Reading<T> work) throws IOException {
        try {
            T result = work.run();
            throwAnyFault();
            return result;
        } catch (AssayException e) {
            throwAnyFault();
            throw e;
        }
    }

    /** Keeps the last small file, as the engine opens each twice: to detect its format, and to read it. */
    private synchronized byte[] whole(StoredFile file) throws IOException {
        if (!file.equals(lastSmall)) {
            try (InputStream in = open(file, 0, file.size())) {
                lastSmallBytes = in.readAllBytes();
            }
            lastSmall = file;
        }
        return lastSmallBytes;
    }

    private void throwAnyFault() {
        RuntimeException thrown = fault;
        if (thrown != null) {
            throw thrown;
        }
    }

    /** A killed call leaves its copies on the disk. Their names identify the sandbox, so its next run can delete them. */
    private Path newSpool(String name, long size) throws IOException {
        Path folder = Path.of(System.getProperty("java.io.tmpdir"));
        String ending =
                "-" + String.valueOf(System.getenv("AWS_LAMBDA_RUNTIME_API")).replaceAll("\\W", "-") + ".spool";
        int number = spools.getAndIncrement();
        if (number == 0) {
            try (DirectoryStream<Path> leftovers = Files.newDirectoryStream(folder, "assay-*" + ending)) {
                for (Path leftover : leftovers) {
                    Files.deleteIfExists(leftover);
                }
            }
        }
        if (size > folder.toFile().getUsableSpace()) {
            throw new InputException(name + " is in a format that is read from the disk, and the function's has no room"
                    + " for it. Raise the stack's DiskSize, or upload the rows as JSON Lines.");
        }
        return folder.resolve("assay-" + number + ending);
    }
}

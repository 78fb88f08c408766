package dev.assay.metrics.models.internal.files;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;

/** Brings one file into the cache. It appears there only once its checksum is right, and a broken transfer resumes. */
final class BlobDownload {
    /** A file lock keeps other processes out, but not this one's other threads. */
    private static final Map<Path, Object> TURNS = new ConcurrentHashMap<>();

    private final HubClient hub;
    private final HubClient.Listing file;
    private final Path blob;
    private final Path partial;
    private final LongConsumer progress;

    BlobDownload(HubClient hub, HubClient.Listing file, Path blob, LongConsumer progress) {
        this.hub = hub;
        this.file = file;
        this.blob = blob;
        this.progress = progress;
        // Python locks in a way that Java cannot see, so the two must not share a partial file.
        this.partial = blob.resolveSibling(file.checksum() + ".assay.incomplete");
    }

    void run(Path lockFile) throws IOException {
        Files.createDirectories(blob.resolveSibling(""));
        Path locks = Files.createDirectories(lockFile.resolveSibling("")).toRealPath();
        synchronized (TURNS.computeIfAbsent(locks.resolve(lockFile.getFileName()), unused -> new Object())) {
            try (FileChannel lock = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                lock.lock();
                if (!Files.exists(blob) || !Checksums.matchesNow(blob, file.checksum())) {
                    Files.move(HubClient.withRetries(this::transfer), blob, StandardCopyOption.ATOMIC_MOVE);
                }
            }
        }
    }

    private Path transfer() throws IOException {
        try (FileChannel out = FileChannel.open(partial, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            long offset = out.size() < file.size() ? out.size() : 0;
            HttpURLConnection reply = hub.get(file, offset);
            long done = reply.getResponseCode() == HttpURLConnection.HTTP_PARTIAL ? offset : 0;
            out.truncate(done).position(done);
            try (InputStream in = reply.getInputStream()) {
                OutputStream sink = Channels.newOutputStream(out);
                byte[] buffer = new byte[1 << 16];
                for (int count = in.read(buffer); count >= 0 && !isOverlong(done); count = in.read(buffer)) {
                    sink.write(buffer, 0, count);
                    done += count;
                    progress.accept(done);
                }
            }
            if (done < file.size()) {
                throw new IOException("the transfer ended after " + done + " of " + file.size() + " bytes");
            }
            out.force(false);
        }
        if (!Checksums.matchesNow(partial, file.checksum())) {
            Files.delete(partial);
            throw new IOException("its checksum is not the one that the hub gave");
        }
        return partial;
    }

    private boolean isOverlong(long done) {
        return file.size() >= 0 && done > file.size();
    }
}

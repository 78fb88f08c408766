package dev.assay.metrics.models.internal.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Hashes files. A hash is remembered until its file changes: by this process, so that a model in memory opens cheaply,
 * and for a large file on disk too, so that only the first start pays for it.
 */
final class Checksums {
    private static final long WORTH_REMEMBERING = 16 << 20;
    private static final Pattern CHECKSUM = Pattern.compile("[0-9a-f]{40}|[0-9a-f]{64}");

    /** File times are coarse, so a file this new could change again and look the same. */
    private static final Duration SETTLING_TIME = Duration.ofSeconds(2);

    private static final int MAX_RECENT = 4096;
    private static final Map<String, String> RECENT = new ConcurrentHashMap<>();

    private final Path memory;

    Checksums(Environment environment) {
        memory = environment.assayCache().resolve("sha256");
    }

    /** The hub names a file by its SHA-256, or by its git blob SHA-1. */
    static boolean isChecksum(String text) {
        return CHECKSUM.matcher(text).matches();
    }

    static String sha256(String text) {
        return HexFormat.of().formatHex(digest("SHA-256").digest(text.getBytes(UTF_8)));
    }

    /** Reads the whole file, whatever is remembered. */
    static boolean matchesNow(Path file, String checksum) throws IOException {
        return (checksum.length() == 40 ? gitSha1(file) : hash(file, digest("SHA-256"))).equals(checksum);
    }

    boolean matches(Path file, String checksum) throws IOException {
        return recall(file, checksum.length() == 40).equals(checksum);
    }

    String sha256(Path file) throws IOException {
        return recall(file, false);
    }

    private String recall(Path file, boolean git) throws IOException {
        String key = git + " " + state(file);
        String checksum = RECENT.get(key);
        if (checksum == null) {
            boolean settled = Files.getLastModifiedTime(file)
                    .toInstant()
                    .isBefore(Instant.now().minus(SETTLING_TIME));
            checksum = git ? gitSha1(file) : notedSha256(file);
            if (RECENT.size() >= MAX_RECENT) {
                RECENT.clear();
            }
            if (settled) {
                RECENT.put(key, checksum);
            }
        }
        return checksum;
    }

    private static String gitSha1(Path file) throws IOException {
        MessageDigest digest = digest("SHA-1");
        digest.update(("blob " + Files.size(file) + "\0").getBytes(UTF_8));
        return hash(file, digest);
    }

    private String notedSha256(Path file) throws IOException {
        if (Files.size(file) < WORTH_REMEMBERING) {
            return hash(file, digest("SHA-256"));
        }
        Path note = noteOn(file);
        String known = Files.isReadable(note) ? Files.readString(note, ISO_8859_1) : "";
        if (isChecksum(known)) {
            return known;
        }
        String sha256 = hash(file, digest("SHA-256"));
        write(note, sha256);
        return sha256;
    }

    /** Notes the checksum of a file that was just verified. */
    void remember(Path file, String checksum) throws IOException {
        if (checksum.length() == 64 && Files.size(file) >= WORTH_REMEMBERING) {
            write(noteOn(file), checksum);
        }
    }

    private Path noteOn(Path file) throws IOException {
        return memory.resolve(sha256(state(file)));
    }

    /** Returns a text that changes when the file does. */
    private static String state(Path file) throws IOException {
        boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
        String attributes = unix ? "unix:size,lastModifiedTime,ctime,ino" : "size,lastModifiedTime";
        return file.toRealPath() + " " + new TreeMap<>(Files.readAttributes(file, attributes));
    }

    private static void write(Path note, String sha256) {
        try {
            AtomicFiles.write(note, sha256);
        } catch (IOException readOnly) {
            // The next start hashes the file again.
        }
    }

    private static String hash(Path file, MessageDigest digest) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    private static MessageDigest digest(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has " + algorithm, e);
        }
    }
}

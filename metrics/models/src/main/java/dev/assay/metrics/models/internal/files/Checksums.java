package dev.assay.metrics.models.internal.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Hashes files. A large file's hash is remembered until the file changes, so that only the first start pays for it. */
final class Checksums {
    private static final long WORTH_REMEMBERING = 16 << 20;
    private static final Pattern CHECKSUM = Pattern.compile("[0-9a-f]{40}|[0-9a-f]{64}");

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
        boolean git = checksum.length() == 40;
        MessageDigest digest = digest(git ? "SHA-1" : "SHA-256");
        if (git) {
            digest.update(("blob " + Files.size(file) + "\0").getBytes(UTF_8));
        }
        return hash(file, digest).equals(checksum);
    }

    boolean matches(Path file, String checksum) throws IOException {
        return checksum.length() == 40
                ? matchesNow(file, checksum)
                : sha256(file).equals(checksum);
    }

    String sha256(Path file) throws IOException {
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
        boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
        String attributes = unix ? "unix:size,lastModifiedTime,ctime,ino" : "size,lastModifiedTime";
        return memory.resolve(sha256(file.toRealPath() + " " + new TreeMap<>(Files.readAttributes(file, attributes))));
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
            byte[] buffer = new byte[1 << 16];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                digest.update(buffer, 0, count);
            }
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

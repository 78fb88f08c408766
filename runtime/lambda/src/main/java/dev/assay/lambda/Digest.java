package dev.assay.lambda;

import dev.assay.wire.Wire;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Makes names that depend on content alone, so that work which is done twice lands in one place. */
final class Digest {
    private Digest() {}

    static String of(Object tree) {
        return ofBytes(Wire.write(tree));
    }

    static String ofBytes(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes), 0, 12);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every Java has SHA-256", e);
        }
    }
}

package dev.assay.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.api.UsageException;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** The bearer token that requests must carry, if there is one. */
final class Token {
    private static final String SCHEME = "Bearer ";

    private final byte[] secret;

    private Token(String secret) {
        this.secret = secret.getBytes(UTF_8);
    }

    /** An empty value is refused: it is usually a secret that failed to expand, and would leave the server open. */
    static Token of(@Nullable String value) {
        if (value != null && !value.strip().matches("[ -~]+")) {
            throw new UsageException(
                    "ASSAY_TOKEN is empty, or is not printable ASCII. Give it a token, or unset it to ask for none.");
        }
        return new Token(value == null ? "" : value.strip());
    }

    boolean isSet() {
        return secret.length > 0;
    }

    /** Checks an Authorization header, in a time that does not depend on the secret. */
    boolean admits(@Nullable String header) {
        return !isSet()
                || (header != null
                        && header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                        && MessageDigest.isEqual(
                                header.substring(SCHEME.length()).strip().getBytes(UTF_8), secret));
    }
}

package dev.assay.api;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what metrics have read with {@link Setup#secret} out of text. Assay uses it on its own output; use it on yours.
 *
 * <pre>{@code
 * log.warning(Secrets.hide(response.body()));
 * }</pre>
 */
public final class Secrets {
    /** Anything shorter is a placeholder, such as "x" or "none", and hiding it would garble ordinary words. */
    private static final int SHORTEST = 8;

    /** Longest first, so that a secret which contains another is hidden whole. */
    private static volatile List<String> known = List.of();

    private Secrets() {}

    /** Returns the text with {@code [secret]} for each secret of 8 characters or more that this process has read. */
    public static String hide(String text) {
        String hidden = text;
        for (String secret : known) {
            hidden = hidden.replace(secret, "[secret]");
        }
        return hidden;
    }

    static synchronized Optional<String> keep(@Nullable String value) {
        String secret = value == null ? "" : value.strip();
        if (secret.length() >= SHORTEST && !known.contains(secret)) {
            known = Stream.concat(known.stream(), Stream.of(secret))
                    .sorted(Comparator.comparing(String::length).reversed())
                    .toList();
        }
        return secret.isEmpty() ? Optional.empty() : Optional.of(secret);
    }
}

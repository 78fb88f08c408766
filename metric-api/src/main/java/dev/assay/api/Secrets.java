package dev.assay.api;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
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

    /** A longer pattern could overflow the stack. With this much of it hidden, a secret is of no use. */
    private static final int LONGEST_ESCAPED = 256;

    private record Secret(String text, Pattern escaped) {}

    /** Longest first, so that a secret which contains another is hidden whole. */
    private static volatile List<Secret> known = List.of();

    private Secrets() {}

    /**
     * Returns the text with {@code [secret]} for each secret of 8 characters or more that this process has read, even one
     * that is written with the escapes of JSON or of a URL.
     */
    public static String hide(String text) {
        String hidden = text;
        for (Secret secret : known) {
            hidden = hidden.replace(secret.text, "[secret]");
            if (hidden.indexOf('\\') >= 0 || hidden.indexOf('%') >= 0) {
                hidden = secret.escaped.matcher(hidden).replaceAll("[secret]");
            }
        }
        return hidden;
    }

    /** Hides one more secret from now on, such as a part of a variable that holds several. */
    public static synchronized void add(String secret) {
        if (secret.length() >= SHORTEST && known.stream().noneMatch(each -> each.text.equals(secret))) {
            known = Stream.concat(known.stream(), Stream.of(new Secret(secret, withEscapes(secret))))
                    .sorted(Comparator.comparing(each -> -each.text.length()))
                    .toList();
        }
    }

    static Optional<String> keep(@Nullable String value) {
        String secret = value == null ? "" : value.strip();
        add(secret);
        return secret.isEmpty() ? Optional.empty() : Optional.of(secret);
    }

    /** JSON inside JSON doubles each backslash, so an escape may start with several. */
    private static Pattern withEscapes(String secret) {
        StringBuilder pattern = new StringBuilder();
        secret.chars()
                .limit(LONGEST_ESCAPED)
                .forEach(c -> pattern.append(
                        String.format(Locale.ROOT, "(?:\\\\{1,8}u(?i:%1$04x)|%%(?i:%1$02x)|\\\\{0,8}\\x{%1$x})", c)));
        return Pattern.compile(pattern.toString());
    }
}

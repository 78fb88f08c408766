package dev.assay.metrics.models.internal.files;

import dev.assay.api.Proxies;
import java.io.IOException;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The environment variables that Hugging Face's own tools read, with their defaults. */
public final class Environment {
    private final Map<String, String> variables;

    /** Reads the given variables. */
    public Environment(Map<String, String> variables) {
        this.variables = variables;
    }

    /** Returns this process's environment. */
    public static Environment current() {
        return new Environment(System.getenv());
    }

    /** Returns the folder for what Assay keeps only to start faster. It may be deleted at any time. */
    public Path assayCache() {
        return userCache().resolve("assay");
    }

    Path hubCache() {
        return path("HF_HUB_CACHE").or(() -> path("HUGGINGFACE_HUB_CACHE")).orElseGet(() -> hfHome().resolve("hub"));
    }

    String endpoint() {
        return find("HF_ENDPOINT").orElse("https://huggingface.co").replaceAll("/+$", "");
    }

    boolean offline() {
        return isOn(find("HF_HUB_OFFLINE").or(() -> find("TRANSFORMERS_OFFLINE")));
    }

    /** Returns how long a download may stall. */
    int timeoutMillis() {
        return 1000
                * find("HF_HUB_DOWNLOAD_TIMEOUT")
                        .filter(seconds -> seconds.matches("[1-9][0-9]{0,5}"))
                        .map(Integer::valueOf)
                        .orElse(30);
    }

    /** Returns {@code HF_TOKEN}, or else the token that {@code hf auth login} saved, unless told to send none. */
    Optional<String> token() {
        return isOn(find("HF_HUB_DISABLE_IMPLICIT_TOKEN"))
                ? Optional.empty()
                : find("HF_TOKEN").or(this::savedToken);
    }

    Optional<Proxy> proxyFor(URI address) {
        return Proxies.forAddress(address, variables);
    }

    /** Expands a leading tilde, which a shell leaves alone after {@code model=}. */
    Path expand(String path) {
        return path.startsWith("~/") ? home().resolve(path.substring(2)) : Path.of(path);
    }

    private Optional<String> savedToken() {
        try {
            Path file = path("HF_TOKEN_PATH").orElseGet(() -> hfHome().resolve("token"));
            return Optional.of(Files.readString(file).strip()).filter(token -> !token.isEmpty());
        } catch (IOException notLoggedIn) {
            return Optional.empty();
        }
    }

    private Path hfHome() {
        return path("HF_HOME").orElseGet(() -> userCache().resolve("huggingface"));
    }

    private Path userCache() {
        return path("XDG_CACHE_HOME").orElseGet(() -> home().resolve(".cache"));
    }

    private Path home() {
        return Path.of(find("HOME").orElseGet(() -> System.getProperty("user.home")));
    }

    private Optional<Path> path(String name) {
        return find(name).map(this::expand);
    }

    private static boolean isOn(Optional<String> value) {
        return Set.of("1", "ON", "YES", "TRUE").contains(value.orElse("").toUpperCase(Locale.ROOT));
    }

    private Optional<String> find(String name) {
        return Optional.ofNullable(variables.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }
}

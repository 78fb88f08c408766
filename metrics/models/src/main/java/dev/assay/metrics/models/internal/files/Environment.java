package dev.assay.metrics.models.internal.files;

import dev.assay.api.EnvironmentException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The environment variables that Hugging Face's own tools read, with their defaults. */
public final class Environment {
    private static final Pattern PROXY = Pattern.compile("(?:http://)?([\\w.-]+)(?::([1-6]?\\d{1,4}))?/?");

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
        String value =
                find("HF_HUB_OFFLINE").or(() -> find("TRANSFORMERS_OFFLINE")).orElse("");
        return Set.of("1", "ON", "YES", "TRUE").contains(value.toUpperCase(Locale.ROOT));
    }

    /** Returns how long a download may stall. */
    int timeoutMillis() {
        return 1000
                * find("HF_HUB_DOWNLOAD_TIMEOUT")
                        .filter(seconds -> seconds.matches("[1-9][0-9]{0,5}"))
                        .map(Integer::valueOf)
                        .orElse(30);
    }

    /** Returns {@code HF_TOKEN}, or else the token that {@code hf auth login} saved. */
    Optional<String> token() {
        return find("HF_TOKEN").or(this::savedToken);
    }

    /** Returns the proxy that {@code https_proxy} or {@code http_proxy} names, unless {@code no_proxy} spares the host. */
    Optional<Proxy> proxyFor(URI address) {
        String host = "." + address.getHost().toLowerCase(Locale.ROOT);
        boolean spared = Pattern.compile("[\\s,]+")
                .splitAsStream(findInEitherCase("no_proxy").orElse("").toLowerCase(Locale.ROOT))
                .anyMatch(entry -> entry.equals("*") || host.endsWith("." + entry.replaceFirst("^\\*?\\.", "")));
        String variable = address.getScheme() + "_proxy";
        return findInEitherCase(variable).filter(value -> !spared).map(value -> {
            Matcher proxy = PROXY.matcher(value);
            if (!proxy.matches()) {
                throw new EnvironmentException(variable + " must look like http://host:port, with no password.");
            }
            int port = proxy.group(2) == null ? 80 : Integer.parseInt(proxy.group(2));
            return new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(proxy.group(1), port));
        });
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

    private Optional<String> findInEitherCase(String name) {
        return find(name).or(() -> find(name.toUpperCase(Locale.ROOT)));
    }

    private Optional<String> find(String name) {
        return Optional.ofNullable(variables.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }
}

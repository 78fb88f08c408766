package dev.assay.api;

import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the usual proxy variables, which Java ignores, so that all of a run's calls take the same way out. */
public final class Proxies {
    private static final Pattern PROXY = Pattern.compile("(?:http://)?([\\w.-]+)(?::([1-6]?\\d{1,4}))?/?");

    private Proxies() {}

    /**
     * Returns the proxy that {@code https_proxy} or {@code http_proxy} names, unless {@code no_proxy} spares the host.
     *
     * @param environment such as {@link System#getenv()}; each name may also be in capitals
     * @throws EnvironmentException if the variable is malformed
     */
    public static Optional<Proxy> forAddress(URI address, Map<String, String> environment) {
        String host = "." + address.getHost().toLowerCase(Locale.ROOT);
        boolean spared = Pattern.compile("[\\s,]+")
                .splitAsStream(find("no_proxy", environment).toLowerCase(Locale.ROOT))
                .anyMatch(entry -> entry.equals("*") || host.endsWith("." + entry.replaceFirst("^\\*?\\.", "")));
        String variable = address.getScheme().toLowerCase(Locale.ROOT) + "_proxy";
        String value = find(variable, environment);
        if (spared || value.isEmpty()) {
            return Optional.empty();
        }
        Matcher proxy = PROXY.matcher(value);
        int port = !proxy.matches() ? -1 : proxy.group(2) == null ? 80 : Integer.parseInt(proxy.group(2));
        if (port < 0 || port > 0xFFFF) {
            throw new EnvironmentException(variable + " must look like http://host:port, with no password.");
        }
        return Optional.of(new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(proxy.group(1), port)));
    }

    private static String find(String name, Map<String, String> environment) {
        String value = environment.getOrDefault(name, "").strip();
        return value.isEmpty()
                ? environment.getOrDefault(name.toUpperCase(Locale.ROOT), "").strip()
                : value;
    }
}

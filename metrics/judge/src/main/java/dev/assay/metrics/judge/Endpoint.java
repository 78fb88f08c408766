package dev.assay.metrics.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.api.Proxies;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/** Makes HTTP calls to the operator's endpoint. No error message quotes its address or headers. */
final class Endpoint {
    private static final String ROUTE = "/chat/completions";
    private static final String EXAMPLE = "such as http://127.0.0.1:8000/v1";

    /** Shared by the process, as Java 17 cannot close a client. Made on first use, so a cached run needs none. */
    private static final Map<Optional<Proxy>, HttpClient> CLIENTS = new ConcurrentHashMap<>();

    private final URI address;
    private final Optional<Proxy> proxy;
    private final Map<String, String> headers;
    private final Duration timeout;

    Endpoint(Map<String, String> environment, Map<String, String> headers, Duration timeout) {
        String base = environment.getOrDefault("ASSAY_JUDGE_URL", "").strip();
        if (base.isEmpty()) {
            throw new UsageException("set ASSAY_JUDGE_URL to an OpenAI-compatible endpoint, " + EXAMPLE
                    + ", and ASSAY_JUDGE_KEY to its key if it has one. There is no default address.");
        }
        this.address = resolve(base);
        this.proxy = Proxies.forAddress(address, environment);
        this.headers = headers;
        this.timeout = timeout;
    }

    /** Returns a sentence to add to an error that the proxy may have caused, or nothing if there is none. */
    String proxyAdvice() {
        return proxy.isEmpty()
                ? ""
                : " The call went by the proxy in " + address.getScheme()
                        + "_proxy; to go direct, add the endpoint's host to no_proxy.";
    }

    URI address() {
        return address;
    }

    Duration timeout() {
        return timeout;
    }

    /** The timeout covers the whole reply. HttpClient's own timeout would end once the headers arrive. */
    HttpResponse<String> post(String json) throws IOException, TimeoutException {
        HttpRequest.Builder request = HttpRequest.newBuilder(address)
                .header("Content-Type", "application/json")
                .header("User-Agent", "assay")
                .POST(HttpRequest.BodyPublishers.ofByteArray(json.getBytes(UTF_8)));
        headers.forEach(request::setHeader);
        HttpClient client = CLIENTS.computeIfAbsent(proxy, Endpoint::newClient);
        try {
            return Waiting.result(
                    client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString(UTF_8)), timeout);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        }
    }

    /** Follows no redirect, so rows reach no other host. Uses HTTP/1.1, as some local servers fail on HTTP/2. */
    private static HttpClient newClient(Optional<Proxy> proxy) {
        HttpClient.Builder client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(Duration.ofSeconds(10));
        proxy.ifPresent(way -> client.proxy(ProxySelector.of((InetSocketAddress) way.address())));
        return client.build();
    }

    private static URI resolve(String base) {
        try {
            URI given = new URI(base);
            if (String.valueOf(given.getScheme()).matches("(?i)https?")
                    && given.getHost() != null
                    && given.getPort() <= 0xFFFF
                    && given.getUserInfo() == null) {
                String path = given.getRawPath().replaceFirst("/+$", "");
                return new URI(given.getScheme() + "://" + given.getRawAuthority()
                        + (path.endsWith(ROUTE) ? path : path + ROUTE)
                        + (given.getRawQuery() == null ? "" : "?" + given.getRawQuery()));
            }
        } catch (URISyntaxException malformed) {
            // Reported below, without the text, which may hold a password.
        }
        throw new UsageException("ASSAY_JUDGE_URL must be an http or https address, " + EXAMPLE
                + ", with no password in it and no underscore in its host. A key goes in ASSAY_JUDGE_KEY.");
    }
}

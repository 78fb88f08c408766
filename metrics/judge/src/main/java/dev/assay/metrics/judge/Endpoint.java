package dev.assay.metrics.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.api.UsageException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Makes HTTP calls to the operator's endpoint. No error message quotes its address or key. */
final class Endpoint {
    private static final String ROUTE = "/chat/completions";
    private static final String EXAMPLE = "such as http://127.0.0.1:8000/v1";

    /** Shared by the process, as Java 17 cannot close a client. Made on first use, so a cached run needs none. */
    private static @Nullable HttpClient client;

    private final URI address;
    private final Optional<String> key;
    private final Duration timeout;

    Endpoint(String base, Optional<String> key, Duration timeout) {
        if (base.isEmpty()) {
            throw new UsageException("set ASSAY_JUDGE_URL to an OpenAI-compatible endpoint, " + EXAMPLE
                    + ", and ASSAY_JUDGE_KEY to its key if it has one. There is no default address.");
        }
        if (!key.orElse("").matches("\\p{Graph}*")) {
            throw new UsageException("ASSAY_JUDGE_KEY holds a space, a line break or a character that is not ASCII."
                    + " Set it to the key alone, without \"Bearer\".");
        }
        this.address = resolve(base);
        this.key = key;
        this.timeout = timeout;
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
        key.ifPresent(secret -> request.header("Authorization", "Bearer " + secret));
        try {
            return Waiting.result(
                    client().sendAsync(request.build(), HttpResponse.BodyHandlers.ofString(UTF_8)), timeout);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        }
    }

    /** Follows no redirect, so rows reach no other host. Uses HTTP/1.1, as some local servers fail on HTTP/2. */
    private static synchronized HttpClient client() {
        if (client == null) {
            client = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .connectTimeout(Duration.ofSeconds(10))
                    .build();
        }
        return client;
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

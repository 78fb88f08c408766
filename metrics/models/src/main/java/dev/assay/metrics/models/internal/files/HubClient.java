package dev.assay.metrics.models.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.api.EnvironmentException;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;

/** Speaks HTTP to the hub about one model: redirects, the token, retries, and what each refusal means. */
final class HubClient {
    private static final int ATTEMPTS = 4;
    private static final int MAX_REDIRECTS = 8;
    private static final long FIRST_WAIT_MILLIS = 250;
    private static final long MAX_WAIT_SECONDS = 60;
    private static final Set<Integer> WORTH_RETRYING = Set.of(408, 429, 500, 502, 503, 504);
    private static final Pattern RATE_LIMIT_RESET = Pattern.compile("\\bt=(\\d{1,9})");

    private final Environment environment;
    private final String model;

    /** A token that has expired gets 401 even for a public model, which needs none. */
    private volatile boolean tokenRefused;

    HubClient(Environment environment, String model) {
        this.environment = environment;
        this.model = model;
    }

    /** What the hub says of a file. Its size is -1 if unknown. */
    record Listing(URI address, String commit, String checksum, long size) {}

    /** One try at something that the network may spoil. */
    interface Attempt<T> {
        T run() throws IOException;
    }

    /** Returns nothing if the revision has no such file. */
    Optional<Listing> describe(String revision, String file) throws IOException {
        URI address = address(revision, file);
        HttpURLConnection reply = follow("HEAD", address, 0);
        if (reply.getResponseCode() == 404 && Set.of("", "EntryNotFound").contains(header(reply, "X-Error-Code"))) {
            return Optional.empty();
        }
        check(reply, revision);
        String commit = header(reply, "X-Repo-Commit");
        String checksum = header(reply, "X-Linked-ETag", "ETag").replaceAll("^W/|\"", "");
        if (!HubSource.isCommit(commit) || !Checksums.isChecksum(checksum)) {
            throw new EnvironmentException(environment.endpoint() + " gave no commit and checksum for " + file + " of "
                    + model + ". Check that HF_ENDPOINT names a Hugging Face hub.");
        }
        long size = reply.getHeaderFieldLong("X-Linked-Size", isRedirect(reply) ? -1 : reply.getContentLengthLong());
        return Optional.of(new Listing(address(commit, file), commit, checksum, size));
    }

    /** Asks for a file from an offset on. The reply is 206, or 200 if it holds the whole file. */
    HttpURLConnection get(Listing file, long offset) throws IOException {
        HttpURLConnection reply = follow("GET", file.address(), offset);
        check(reply, file.commit());
        return reply;
    }

    /** Tries a few times, waiting longer after each failure, or as long as the hub asks. */
    static <T> T withRetries(Attempt<T> attempt) throws IOException {
        for (int tried = 1; ; tried++) {
            try {
                return attempt.run();
            } catch (IOException e) {
                if (tried == ATTEMPTS || e instanceof UnknownHostException || e instanceof SSLHandshakeException) {
                    throw e;
                }
                long asked = e instanceof Busy busy ? 1000 * busy.waitSeconds : 0;
                sleep(Math.max(asked, FIRST_WAIT_MILLIS << (tried - 1)));
            }
        }
    }

    private URI address(String revision, String file) {
        String endpoint = environment.endpoint();
        try {
            URI address = URI.create(endpoint + "/" + model + "/resolve/" + encode(revision) + "/"
                    + encode(file).replace("%2F", "/"));
            if (isHttp(address)) {
                return address;
            }
        } catch (IllegalArgumentException malformed) {
            // Reported below, like any other address that is not a web address.
        }
        throw new EnvironmentException("HF_ENDPOINT is \"" + endpoint + "\", but it must be an http or https address.");
    }

    private HttpURLConnection follow(String method, URI start, long offset) throws IOException {
        boolean withToken = !tokenRefused && environment.token().isPresent();
        HttpURLConnection reply = follow(method, start, offset, withToken);
        if (withToken && reply.getResponseCode() == 401) {
            reply.disconnect();
            tokenRefused = true;
            return follow(method, start, offset, false);
        }
        return reply;
    }

    private HttpURLConnection follow(String method, URI start, long offset, boolean withToken) throws IOException {
        URI address = start;
        for (int hops = 0; hops <= MAX_REDIRECTS; hops++) {
            HttpURLConnection reply = send(method, address, offset, withToken && sameOrigin(start, address));
            // A large file's checksum is on the redirect to its storage, not on the reply from there.
            if (!isRedirect(reply) || (method.equals("HEAD") && reply.getHeaderField("X-Linked-ETag") != null)) {
                return reply;
            }
            String location = header(reply, "Location");
            reply.disconnect();
            try {
                address = address.resolve(location);
            } catch (IllegalArgumentException e) {
                throw new IOException("a redirect is malformed", e);
            }
            if (!isHttp(address)) {
                throw new IOException("a redirect leads to no web address");
            }
        }
        throw new IOException("too many redirects");
    }

    private HttpURLConnection send(String method, URI address, long offset, boolean trusted) throws IOException {
        Optional<Proxy> proxy = environment.proxyFor(address);
        URL url = address.toURL();
        HttpURLConnection request =
                (HttpURLConnection) (proxy.isPresent() ? url.openConnection(proxy.get()) : url.openConnection());
        request.setRequestMethod(method);
        request.setInstanceFollowRedirects(false);
        request.setConnectTimeout(Math.min(10_000, environment.timeoutMillis()));
        request.setReadTimeout(environment.timeoutMillis());
        request.setRequestProperty("User-Agent", "assay");
        request.setRequestProperty("Accept", "*/*");
        request.setRequestProperty("Accept-Encoding", "identity");
        if (offset > 0) {
            request.setRequestProperty("Range", "bytes=" + offset + "-");
        }
        Optional<String> token = trusted ? environment.token() : Optional.empty();
        if (token.isPresent()) {
            if (!token.get().matches("\\p{Graph}+")) {
                throw new EnvironmentException("the Hugging Face token holds a space or a line break. Check HF_TOKEN.");
            }
            request.setRequestProperty("Authorization", "Bearer " + token.get());
        }
        return request;
    }

    private void check(HttpURLConnection reply, String revision) throws IOException {
        int status = reply.getResponseCode();
        if (status >= 200 && status < 400) {
            return;
        }
        String code = header(reply, "X-Error-Code");
        boolean asksForName = reply.getRequestMethod().equals("HEAD");
        Matcher reset = RATE_LIMIT_RESET.matcher(header(reply, "RateLimit"));
        long waitSeconds = status == 429 && reset.find()
                ? Long.parseLong(reset.group(1))
                : reply.getHeaderFieldLong("Retry-After", 0);
        reply.disconnect();
        if (WORTH_RETRYING.contains(status)) {
            throw new Busy(status, Math.min(waitSeconds, MAX_WAIT_SECONDS));
        } else if (code.equals("GatedRepo")) {
            throw new EnvironmentException(model + " is gated. Accept its terms at " + environment.endpoint() + "/"
                    + model + ", then set HF_TOKEN to a token of that account." + tokenNote());
        } else if (code.equals("RevisionNotFound")) {
            throw new UsageException(model + " has no revision \"" + revision + "\". Give a branch, tag or commit.");
        } else if (code.equals("RepoNotFound") || (asksForName && (status == 401 || status == 403))) {
            // The hub answers 401 for a name that it hides or lacks, and a mirror may answer 403.
            throw new UsageException(
                    "\"" + model + "\" is no folder, and no model that " + environment.endpoint() + " offers (HTTP "
                            + status + "). Check its spelling; for a private model, set HF_TOKEN." + tokenNote());
        }
        throw new EnvironmentException(environment.endpoint() + " refused " + model + " with HTTP " + status
                + ". Check the model's name, HF_TOKEN and HF_ENDPOINT.");
    }

    private String tokenNote() {
        return tokenRefused ? " The hub refused the present token, which may have expired." : "";
    }

    private static boolean isRedirect(HttpURLConnection reply) throws IOException {
        return reply.getResponseCode() / 100 == 3;
    }

    private static boolean isHttp(URI address) {
        return ("http".equals(address.getScheme()) || "https".equals(address.getScheme())) && address.getHost() != null;
    }

    private static boolean sameOrigin(URI one, URI other) {
        return one.getScheme().equals(other.getScheme()) && one.getAuthority().equals(other.getAuthority());
    }

    /** Returns the first of these headers that the reply has, or empty text. */
    private static String header(HttpURLConnection reply, String... names) {
        return Stream.of(names)
                .map(reply::getHeaderField)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("");
    }

    private static String encode(String segment) {
        return URLEncoder.encode(segment, UTF_8).replace("+", "%20");
    }

    private static void sleep(long millis) throws InterruptedIOException {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
    }

    private static final class Busy extends IOException {
        private static final long serialVersionUID = 1L;
        private final long waitSeconds;

        Busy(int status, long waitSeconds) {
            super("HTTP " + status);
            this.waitSeconds = waitSeconds;
        }
    }
}

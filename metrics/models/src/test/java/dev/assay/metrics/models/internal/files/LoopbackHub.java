package dev.assay.metrics.models.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** A hub with one model, {@code acme/tiny}, whose weights lie on a second server as they do on the real one. */
final class LoopbackHub implements AutoCloseable {
    static final String MODEL = "acme/tiny";

    enum Fault {
        BUSY,
        CUT_SHORT,
        CORRUPT,
        IGNORE_RANGE
    }

    record Request(String method, String path, String authorization, String range) {}

    final Map<String, byte[]> files = new ConcurrentHashMap<>();
    final Queue<Fault> faults = new ConcurrentLinkedQueue<>();
    final List<Request> hubRequests = new CopyOnWriteArrayList<>();
    final List<Request> storageRequests = new CopyOnWriteArrayList<>();
    volatile String commit = "a".repeat(40);

    private final HttpServer hub;
    private final HttpServer storage;

    LoopbackHub() throws IOException {
        hub = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        storage = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        hub.createContext("/", this::resolve);
        storage.createContext("/", this::serveWeights);
        hub.start();
        storage.start();
    }

    String endpoint() {
        return "http://127.0.0.1:" + hub.getAddress().getPort();
    }

    static String hash(String algorithm, byte[]... parts) {
        try {
            MessageDigest digest = MessageDigest.getInstance(algorithm);
            Arrays.stream(parts).forEach(digest::update);
            return HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public void close() {
        hub.stop(0);
        storage.stop(0);
    }

    private void resolve(HttpExchange exchange) throws IOException {
        Request request = note(exchange, hubRequests);
        String path = request.path();
        String[] parts = path.split("/resolve/", -1);
        String[] place = parts[1].split("/", -1);
        if ("Bearer hf_expired".equals(request.authorization())) {
            reply(exchange, 401, "X-Error-Message", "The token has expired");
        } else if (parts[0].equals("/old-name")) {
            reply(exchange, 307, "Location", "/" + MODEL + "/resolve/" + parts[1]);
        } else if (parts[0].equals("/acme/gated")) {
            reply(exchange, 401, "X-Error-Code", "GatedRepo");
        } else if (parts[0].equals("/acme/unmirrored")) {
            reply(exchange, 403, "Server", "mirror");
        } else if (!parts[0].equals("/" + MODEL)) {
            reply(exchange, 401, "X-Error-Code", "RepoNotFound");
        } else if (!List.of("main", "refs%2Fpr%2F1", commit).contains(place[0])) {
            reply(exchange, 404, "X-Error-Code", "RevisionNotFound");
        } else if (!files.containsKey(place[1])) {
            reply(exchange, 404, "X-Error-Code", "EntryNotFound");
        } else {
            byte[] content = files.get(place[1]);
            exchange.getResponseHeaders().add("X-Repo-Commit", commit);
            if (place[1].endsWith(".safetensors")) {
                exchange.getResponseHeaders().add("X-Linked-ETag", "\"" + hash("SHA-256", content) + "\"");
                exchange.getResponseHeaders().add("X-Linked-Size", Integer.toString(content.length));
                reply(
                        exchange,
                        302,
                        "Location",
                        "http://127.0.0.1:" + storage.getAddress().getPort() + "/" + place[1]);
                return;
            }
            String etag = "W/\"" + hash("SHA-1", ("blob " + content.length + "\0").getBytes(UTF_8), content) + "\"";
            exchange.getResponseHeaders().add("ETag", etag);
            if (exchange.getRequestMethod().equals("HEAD")) {
                reply(exchange, 200, "Content-Length", Integer.toString(content.length));
            } else {
                send(exchange, 200, content);
            }
        }
    }

    private void serveWeights(HttpExchange exchange) throws IOException {
        Request request = note(exchange, storageRequests);
        byte[] content = files.get(request.path().substring(1)).clone();
        Fault fault = faults.poll();
        if (fault == Fault.BUSY) {
            reply(exchange, 503, "Retry-After", "0");
            return;
        } else if (fault == Fault.CORRUPT) {
            content[content.length - 1] ^= 1;
        }
        boolean resumes = request.range() != null && fault != Fault.IGNORE_RANGE;
        int from = resumes ? Integer.parseInt(request.range().replaceAll("\\D", "")) : 0;
        int to = fault == Fault.CUT_SHORT ? (from + content.length) / 2 : content.length;
        send(exchange, resumes ? 206 : 200, Arrays.copyOfRange(content, from, to));
    }

    private static Request note(HttpExchange exchange, List<Request> log) {
        Request request = new Request(
                exchange.getRequestMethod(),
                exchange.getRequestURI().getRawPath(),
                exchange.getRequestHeaders().getFirst("Authorization"),
                exchange.getRequestHeaders().getFirst("Range"));
        log.add(request);
        return request;
    }

    private static void reply(HttpExchange exchange, int status, String header, String value) throws IOException {
        exchange.getResponseHeaders().add(header, value);
        exchange.sendResponseHeaders(status, -1);
        exchange.close();
    }

    private static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }
}

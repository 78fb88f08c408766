package dev.assay.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import com.networknt.schema.ValidationMessage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The packaged server, a jar or a native executable, as a process on loopback. */
final class Server implements AutoCloseable {
    static final ObjectMapper JSON = new ObjectMapper();
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private static final Pattern LISTENING = Pattern.compile("Listening on http://127\\.0\\.0\\.1:(\\d+)\\R");
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    private final Process process;
    private final Path log;
    private final Path accessLog;
    private final String token;
    private int port;

    /** Starts the process, without waiting for it. The options are the JVM's. */
    Server(Map<String, String> environment, String... options) throws IOException {
        String program = System.getProperty("assay.server");
        boolean jar = program.endsWith(".jar");
        List<String> command =
                new ArrayList<>(jar ? List.of(JAVA, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC") : List.of(program));
        command.add("-Dquarkus.http.port=0");
        command.addAll(List.of(options));
        command.addAll(jar ? List.of("-jar", program) : List.of());
        log = Files.createTempFile("assay-server", ".log");
        accessLog = Files.createTempFile("assay-access", ".log");
        token = environment.get("ASSAY_TOKEN");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectError(log.toFile()).redirectOutput(accessLog.toFile());
        builder.environment()
                .keySet()
                .removeIf(name ->
                        name.startsWith("ASSAY_") || name.startsWith("QUARKUS_") || name.equals("JAVA_TOOL_OPTIONS"));
        builder.environment().put("HF_HUB_OFFLINE", "1");
        builder.environment().putAll(environment);
        process = builder.start();
    }

    static Server listening(Map<String, String> environment, String... options) throws Exception {
        Server server = new Server(environment, options);
        try {
            Await.until(
                    "the server listens", () -> LISTENING.matcher(server.log()).find() || !server.process.isAlive());
            Matcher line = LISTENING.matcher(server.log());
            assertThat(line.find()).as(server.log()).isTrue();
            server.port = Integer.parseInt(line.group(1));
            return server;
        } catch (Exception | AssertionError e) {
            server.close();
            throw e;
        }
    }

    record Reply(HttpResponse<String> response) {
        int status() {
            return response.statusCode();
        }

        String header(String name) {
            return response.headers().firstValue(name).orElse("");
        }

        JsonNode json() throws IOException {
            assertThat(header("Content-Type")).as(response.body()).startsWith("application/json");
            return JSON.readTree(response.body());
        }

        JsonNode ok() throws IOException {
            assertThat(status()).as(response.body()).isEqualTo(200);
            return json();
        }

        /** Checks the status and the code, and returns the message. */
        String error(int status, String code) throws IOException {
            assertThat(status()).as(response.body()).isEqualTo(status);
            assertThat(json().at("/error/code").asText()).isEqualTo(code);
            return json().at("/error/message").asText();
        }
    }

    String url(String path) {
        return "http://127.0.0.1:" + port + path;
    }

    HttpRequest.Builder anonymous(String path) {
        return HttpRequest.newBuilder(URI.create(url(path))).timeout(Await.LIMIT);
    }

    HttpRequest.Builder request(String path) {
        return token == null ? anonymous(path) : anonymous(path).header("Authorization", "Bearer " + token);
    }

    static CompletableFuture<Reply> begin(HttpRequest.Builder request) {
        return CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .thenApply(Reply::new);
    }

    static Reply send(HttpRequest.Builder request) {
        return begin(request).join();
    }

    Reply get(String path) {
        return send(request(path));
    }

    CompletableFuture<Reply> beginScoring(String json) {
        return begin(request("/v1/score")
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json)));
    }

    Reply post(String path, String json) {
        return send(request(path).POST(HttpRequest.BodyPublishers.ofString(json)));
    }

    Reply score(String json) {
        return beginScoring(json).join();
    }

    /** Sends the head of a request to score, and leaves its body to the caller. */
    Socket openRequest(int length, String headers) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout((int) Await.LIMIT.toMillis());
        socket.getOutputStream()
                .write(("POST /v1/score HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: " + length + "\r\n"
                                + (token == null ? "" : "Authorization: Bearer " + token + "\r\n") + headers + "\r\n")
                        .getBytes(UTF_8));
        return socket;
    }

    /** Reads a socket up to and including a text. */
    static String readThrough(Socket socket, String end) throws IOException {
        StringBuilder text = new StringBuilder();
        while (!text.toString().endsWith(end)) {
            int next = socket.getInputStream().read();
            assertThat(next).as("the connection closed after: %s", text).isNotNegative();
            text.append((char) next);
        }
        return text.toString();
    }

    String log() throws IOException {
        return new String(Files.readAllBytes(log), UTF_8);
    }

    String accessLog() throws IOException {
        return new String(Files.readAllBytes(accessLog), UTF_8);
    }

    /** Returns one sample of the Prometheus metrics, by the start of its line. */
    double gauge(String name) {
        return get("/q/metrics")
                .response()
                .body()
                .lines()
                .filter(line -> line.startsWith(name + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(name.length())))
                .findFirst()
                .orElse(Double.NaN);
    }

    /** Holds JSON against a schema of the OpenAPI document. */
    Set<ValidationMessage> violations(String schema, JsonNode instance) throws Exception {
        ObjectNode root = JSON.createObjectNode().put("$ref", "#/$defs/" + schema);
        String schemas =
                get("/q/openapi?format=json").ok().at("/components/schemas").toString();
        root.set("$defs", JSON.readTree(schemas.replace("#/components/schemas/", "#/$defs/")));
        return JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012)
                .getSchema(root)
                .validate(instance);
    }

    /** Sends SIGTERM. */
    void terminate() {
        process.destroy();
    }

    int exitStatus() throws InterruptedException {
        assertThat(process.waitFor(Await.LIMIT.toSeconds(), TimeUnit.SECONDS)).isTrue();
        return process.exitValue();
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        Files.delete(log);
        Files.delete(accessLog);
    }
}

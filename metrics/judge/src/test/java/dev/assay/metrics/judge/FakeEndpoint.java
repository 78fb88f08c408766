package dev.assay.metrics.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A chat endpoint on loopback. Unless scripted, its grade is the prediction's first character. */
final class FakeEndpoint implements AutoCloseable {
    static {
        // Or each reply's body would wait 40 ms for the headers to be acknowledged.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    interface Script {
        void answer(Call call) throws Exception;
    }

    final List<Call> calls = new CopyOnWriteArrayList<>();
    volatile Script script = Call::grade;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;

    FakeEndpoint() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", this::serve);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    }

    List<String> predictions() {
        return calls.stream().map(Call::prediction).toList();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Tree body = Tree.parse(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            Call call;
            synchronized (this) {
                call = new Call(exchange, body, calls.size() + 1, System.nanoTime());
                calls.add(call);
            }
            script.answer(call);
        } catch (Exception e) {
            throw new IOException(e);
        }
    }

    /** {@code number} counts from 1. */
    record Call(HttpExchange exchange, Tree body, int number, long nanos) {
        String message(int index) {
            return new Tree(body.get("messages").list().get(index))
                    .get("content")
                    .text();
        }

        Map<?, ?> row() {
            return Tree.parse(message(1)).map();
        }

        String prediction() {
            return (String) row().get("prediction");
        }

        void grade() throws IOException {
            say("{\"reason\": " + Tree.write("saw " + prediction()) + ", \"score\": "
                    + prediction().charAt(0) + "}");
        }

        void say(String content) throws IOException {
            complete(Map.of("content", content), "stop");
        }

        void complete(Map<String, ?> message, String finishReason) throws IOException {
            send(
                    200,
                    Tree.write(Map.of(
                            "model", body.get("model").text() + "-2031-01-01",
                            "choices", List.of(Map.of("message", message, "finish_reason", finishReason)),
                            "usage", Map.of("prompt_tokens", 100, "completion_tokens", 7))));
        }

        void reject(int status, String message) throws IOException {
            send(status, Tree.write(Map.of("error", Map.of("message", message))));
        }

        Call header(String name, String value) {
            exchange.getResponseHeaders().set(name, value);
            return this;
        }

        void send(int status, String text) throws IOException {
            byte[] bytes = text.getBytes(UTF_8);
            exchange.sendResponseHeaders(status, bytes.length);
            exchange.getResponseBody().write(bytes);
        }

        /** Holds the call until the endpoint closes. */
        void hang() throws InterruptedException {
            Thread.sleep(Long.MAX_VALUE);
        }
    }
}

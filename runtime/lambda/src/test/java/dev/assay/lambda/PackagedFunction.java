package dev.assay.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.assay.internal.json.Json;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** Runs {@code function.zip} as Lambda does: a process that polls a Runtime API, which here is on loopback. */
final class PackagedFunction implements AutoCloseable {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Call(byte[] payload, long millis) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Reply(String path, byte[] body) {}

    private final BlockingQueue<Call> calls = new LinkedBlockingQueue<>();
    private final BlockingQueue<Reply> replies = new LinkedBlockingQueue<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer api = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final Path log;
    private final Process process;
    private final CompletableFuture<Void> exit;

    PackagedFunction(Path folder, Map<String, String> environment) throws IOException {
        log = folder.resolve("log");
        Path task = unzip(folder.resolve("task"));
        api.createContext("/2018-06-01/runtime/", this::serve);
        api.setExecutor(threads);
        api.start();
        ProcessBuilder builder = new ProcessBuilder(command(task))
                .directory(task.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("ASSAY_"));
        builder.environment().putAll(environment);
        builder.environment()
                .put("AWS_LAMBDA_RUNTIME_API", "127.0.0.1:" + api.getAddress().getPort());
        builder.environment().put("LAMBDA_TASK_ROOT", task.toString());
        process = builder.start();
        exit = process.onExit().thenRun(() -> replies.add(new Reply("the function exited", new byte[0])));
    }

    Map<String, Object> invoke(String payload) throws Exception {
        return invoke(payload, 300_000);
    }

    Map<String, Object> invoke(String payload, long millis) throws Exception {
        calls.add(new Call(payload.getBytes(UTF_8), millis));
        assertThat(exit).as("the function's exit; the log has %s", log()).isNotDone();
        Reply reply = replies.poll(2, TimeUnit.MINUTES);
        assertThat(reply).as("an answer; the log has %s", log()).isNotNull();
        assertThat(reply.path())
                .as("%s %s", new String(reply.body(), UTF_8), log())
                .endsWith("/response");
        return Json.readObject(reply.body(), "the answer");
    }

    String log() throws IOException {
        return Files.readString(log);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        threads.shutdownNow();
        api.stop(0);
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            if (!path.endsWith("/next")) {
                replies.add(new Reply(path, exchange.getRequestBody().readAllBytes()));
                exchange.sendResponseHeaders(202, -1);
                return;
            }
            Call call = calls.take();
            Map.of(
                            "Content-Type",
                            "application/json",
                            "Lambda-Runtime-Aws-Request-Id",
                            UUID.randomUUID().toString(),
                            "Lambda-Runtime-Deadline-Ms",
                            Long.toString(System.currentTimeMillis() + call.millis()),
                            "Lambda-Runtime-Invoked-Function-Arn",
                            "arn:aws:lambda:us-east-1:123456789012:function:a")
                    .forEach(exchange.getResponseHeaders()::set);
            exchange.sendResponseHeaders(200, call.payload().length);
            exchange.getResponseBody().write(call.payload());
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    private static List<String> command(Path task) {
        File bootstrap = task.resolve("bootstrap").toFile();
        if (bootstrap.setExecutable(true)) {
            return List.of(bootstrap.getPath());
        }
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "-cp",
                Path.of("target", "runtime-client").toAbsolutePath() + File.separator + "*",
                "com.amazonaws.services.lambda.runtime.api.client.AWSLambda",
                "io.quarkus.amazon.lambda.runtime.QuarkusStreamHandler::handleRequest");
    }

    private static Path unzip(Path task) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(Path.of("target", "function.zip")))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Path file = task.resolve(entry.getName());
                if (!entry.isDirectory()) {
                    Files.createDirectories(file.getParent());
                    Files.copy(zip, file);
                }
            }
        }
        return task;
    }
}
